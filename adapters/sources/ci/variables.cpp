#include "adapters/sources/ci/variables.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "adapters/sources/ci/limits.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// Past this many layers they are merged, which keeps look-ups and the chain of destructors short.
constexpr std::size_t max_layers = 256;
/// A merge keeps the latest of this many, so that its cost is bounded. The others are unknown.
constexpr std::size_t max_variables = 2'048;

}  // namespace

const Variable* find_variable(const std::vector<Variable>& variables, std::string_view name) {
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    if (variable->name == name) return &*variable;
  }
  return nullptr;
}

const Text* find_value(const std::vector<Variable>& variables, std::string_view name) {
  const Variable* variable = find_variable(variables, name);
  return variable != nullptr ? &variable->value : nullptr;
}

std::string shown(const Text& text) { return text.render("…"); }

Span supplied_piece(const Text& text) {
  const Span use = text.written;
  for (const Text::Piece& piece : text.pieces) {
    const Span origin = piece.origin;
    if (origin && (origin.source != use.source || origin.begin < use.begin || origin.begin >= use.end))
      return origin;
  }
  return {};
}

Span supplier_of(const Text& text) {
  const Span supplied = supplied_piece(text);
  return supplied ? supplied : text.origin();
}

Text literal_text(const Node& node) {
  Text text;
  for (std::size_t begin = 0; begin < node.text.size();) {
    const std::size_t end = std::min(node.text.find('\n', begin), node.text.size() - 1) + 1;
    text.append(Text::of(std::string_view(node.text).substr(begin, end - begin), node.span_of(begin, end)));
    begin = end;
  }
  text.written = node.span;
  return text;
}

Text expand_scalar(const Node& node, const Lookup& lookup) {
  if (!node.is_scalar()) return Text::unknown_at(node.span);
  const auto locate = [&](std::size_t begin, std::size_t end) { return node.span_of(begin, end); };
  Text text = shell::expand(shell::parse_template(node.text), {lookup, locate});
  spend(repo_of(node.span), bytes_of(text));
  return text;
}

std::vector<std::string_view> assigned_names(std::string_view script) {
  std::vector<std::string_view> names;
  for (std::size_t at = script.find_first_of("=<"); at != std::string_view::npos;
       at = script.find_first_of("=<", at + 1)) {
    std::size_t begin = at;
    while (begin > 0 && is_word_char(script[begin - 1])) --begin;
    if (begin < at) names.push_back(script.substr(begin, at - begin));
  }
  return names;
}

Environment Environment::with(std::vector<Variable> variables) const {
  if (variables.empty()) return *this;
  Layer layer{std::move(variables), innermost_, innermost_ ? innermost_->depth + 1 : 0};
  if (layer.depth == max_layers) {
    Layer merged;
    std::unordered_set<std::string_view> seen;
    for (const Layer* next = &layer; next != nullptr; next = next->outer.get()) {
      for (auto variable = next->variables.rbegin(); variable != next->variables.rend(); ++variable) {
        if (seen.size() == max_variables) break;
        if (seen.insert(variable->name).second) merged.variables.push_back(*variable);
      }
    }
    std::ranges::reverse(merged.variables);
    layer = std::move(merged);
  }
  Environment inner;
  inner.innermost_ = std::make_shared<const Layer>(std::move(layer));
  return inner;
}

Environment Environment::with(std::string name, Text value) const {
  return with(std::vector<Variable>{{std::move(name), std::move(value)}});
}

const Text* Environment::find(std::string_view name) const {
  for (const Layer* layer = innermost_.get(); layer != nullptr; layer = layer->outer.get()) {
    if (const Text* value = find_value(layer->variables, name)) return value;
  }
  return nullptr;
}

}  // namespace seamlint::ci
