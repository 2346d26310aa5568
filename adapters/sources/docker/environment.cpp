#include "adapters/sources/docker/environment.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/sources/docker/words.h"

namespace seamlint::docker {
namespace {

/// A value that doubles itself on each line would otherwise fill the memory.
constexpr std::size_t max_value_size = 1 << 16;
/// A look-up walks through the settings, so older ones than these count as unknown.
constexpr std::size_t max_settings = 5'000;

const Variable* push(Variable variable, const Variable* earlier, VariableStore& store) {
  if (variable.value.size() > max_value_size) variable.value = unknown_text;
  if (earlier != nullptr && earlier->earlier_count + 1 == max_settings) {
    earlier = push({.name = std::string(unknown_text)}, nullptr, store);
  }
  variable.earlier = earlier;
  variable.earlier_count = earlier != nullptr ? earlier->earlier_count + 1 : 0;
  return &store.emplace_back(std::move(variable));
}

}  // namespace

void Environment::set(Variable variable, VariableStore& store) {
  const bool has_arguments = latest_ != lasting_;
  if (has_arguments) latest_ = push(variable, latest_, store);
  lasting_ = push(std::move(variable), lasting_, store);
  if (!has_arguments) latest_ = lasting_;
}

void Environment::set_argument(Variable variable, VariableStore& store) {
  latest_ = push(std::move(variable), latest_, store);
}

void Environment::unset(const std::string& name, VariableStore& store) {
  set({.name = name, .is_removal = true}, store);
}

void Environment::set_unknown(VariableStore& store) { set({.name = std::string(unknown_text)}, store); }

Environment Environment::without_arguments() const {
  Environment lasting = *this;
  lasting.latest_ = lasting_;
  return lasting;
}

Fact<const Variable*> Environment::find(std::string_view name) const {
  for (const Variable* variable = latest_; variable != nullptr; variable = variable->earlier) {
    if (variable->name == name) return variable->is_removal ? Fact<const Variable*>() : variable;
    if (!is_known(variable->name)) return unknown;
  }
  return {};
}

Partial<const Variable*> Environment::all() const {
  Partial<const Variable*> all;
  std::unordered_set<std::string_view> settled;
  for (const Variable* variable = latest_; variable != nullptr; variable = variable->earlier) {
    if (!is_known(variable->name)) {
      all.complete = false;
    } else if (settled.insert(variable->name).second && !variable->is_removal) {
      all.items.push_back(variable);
    }
  }
  std::ranges::reverse(all.items);
  return all;
}

Fact<shell::Text> Environment::value_of(const shell::Part& part) const {
  if (part.kind != shell::Part::Kind::variable) return unknown;
  const Fact<const Variable*> variable = find(part.text);
  if (variable) return shell::Text::of((*variable)->value, (*variable)->span);
  if (variable.is_unknown() || part.modifier.empty()) return unknown;
  return {};
}

std::string Environment::expand(std::string_view word, char escape) const {
  const shell::Scope scope{.lookup = [this](const shell::Part& part) { return value_of(part); }};
  return shell::expand(parse_word(word, escape), scope).value;
}

}  // namespace seamlint::docker
