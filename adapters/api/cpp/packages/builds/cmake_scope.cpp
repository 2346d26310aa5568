#include "adapters/api/cpp/packages/builds/cmake_scope.h"

#include <set>

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/core/formats/regex.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

void add_list_items(std::string_view list, Words& words) {
  for (const std::string_view word : split(list, ';')) {
    if (!word.empty()) words.emplace_back(contains(word, cmake_unknown) ? cmake_unknown : word);
  }
}

/// Applies `list(operation NAME arguments...)`. False if it is one that is not followed.
bool edit_list(Words& items, std::string_view operation, const Words& arguments) {
  if (operation == "REMOVE_ITEM") {
    const std::set<std::string_view> removed(arguments.begin(), arguments.end());
    std::erase_if(items,
                  [&](const std::string& item) { return item != cmake_unknown && removed.contains(item); });
    return true;
  }
  const auto pattern =
      operation == "FILTER" && arguments.size() == 3 ? Regex::parse(arguments[2]) : std::nullopt;
  if (!pattern) return false;
  std::erase_if(items, [&](const std::string& item) {
    return item != cmake_unknown && pattern->is_found_in(item) == (arguments[0] == "EXCLUDE");
  });
  return true;
}

}  // namespace

const std::string* CMakeScope::find(std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? &found->second : nullptr;
}

std::string CMakeScope::afford(std::string value) {
  expanded_bytes_ += value.size();
  return expanded_bytes_ <= most_expanded_bytes ? std::move(value) : std::string(cmake_unknown);
}

std::string CMakeScope::expand(std::string_view text) {
  if (!contains(text, "${")) return std::string(text);
  auto value = expanded_bytes_ <= most_expanded_bytes ? manifest::expand_cmake(text, values_) : std::nullopt;
  return value ? afford(std::move(*value)) : std::string(cmake_unknown);
}

Words CMakeScope::words_of(const manifest::CMakeCommand& command) {
  Words words;
  for (const manifest::CMakeArgument& argument : command.arguments)
    add_list_items(expand(argument.text), words);
  return words;
}

void CMakeScope::set(const std::string& name, std::string value) {
  directories_.back().outer_values.try_emplace(name, values_.extract(name));
  values_[name] = std::move(value);
}

void CMakeScope::set_in_parent(const std::string& name, std::string value) {
  directories_.back().for_parent[name] = std::move(value);
}

void CMakeScope::append(const std::string& name, const std::string& items) {
  if (!directories_.back().outer_values.contains(name))
    set(name, find(name) != nullptr ? expand("${" + name + "}") : "");
  values_[name] += ";" + items;
}

void CMakeScope::change_list(const Words& words, bool is_conditional) {
  if (words.size() < 2) return;
  const std::string& operation = words[0];
  const Words arguments(words.begin() + 2, words.end());
  // The order of a list of headers does not matter.
  if (is_one_of(operation, {"APPEND", "PREPEND"})) return append(words[1], join(arguments, ";"));
  const bool removes = is_one_of(operation, {"FILTER", "REMOVE_ITEM", "REMOVE_AT", "POP_BACK", "POP_FRONT"});
  if (removes ? is_conditional : !is_one_of(operation, {"INSERT", "TRANSFORM"})) return;
  Words items;
  add_list_items(expand("${" + words[1] + "}"), items);
  set(words[1], edit_list(items, operation, arguments) ? join(items, ";") : std::string(cmake_unknown));
}

void CMakeScope::leave_directory() {
  Directory left = std::move(directories_.back());
  directories_.pop_back();
  for (auto& [name, outer] : left.outer_values) {
    values_.erase(name);
    values_.insert(std::move(outer));
  }
  for (auto& [name, value] : left.for_parent) set(name, std::move(value));
}

}  // namespace seamlint::cpp
