#include "adapters/sources/ci/github_scope.h"

#include <algorithm>

#include "adapters/sources/ci/limits.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// `matrix['python'][0]` as `matrix.python.0`; empty for anything with an operator or a call.
std::string reference_path(std::string_view expression) {
  std::string path = replace_all(replace_all(expression, "['", "."), "']", "");
  for (std::size_t open = path.find('['); open != std::string::npos; open = path.find('[', open + 1)) {
    const std::size_t close = path.find(']', open);
    if (close == std::string::npos || !parse_integer(path.substr(open + 1, close - open - 1))) return {};
    path.erase(close, 1);
    path[open] = '.';
  }
  const auto is_plain = [](char c) { return is_word_char(c) || c == '-' || c == '.'; };
  return std::ranges::all_of(path, is_plain) ? path : std::string();
}

Fact<Text> matrix_value(const MatrixRow& row, const std::string& name) {
  if (const Text* value = find_value(row.values, name)) return *value;
  const bool is_computed = find_value(row.values, before(name, ".")) != nullptr;
  if (row.names && row.names->contains(name) && !is_computed) return Text();
  return unknown;
}

/// A YAML number is printed anew, so `3.10` becomes `3.1`.
std::string_view printed_number(std::string_view written) {
  if (written.find_first_not_of("0123456789.") != std::string_view::npos) return written;
  return without_suffix(written.substr(0, written.find_last_not_of('0') + 1), ".");
}

}  // namespace

Fact<Text> GithubScope::evaluate(std::string_view expression) const {
  const std::string path = reference_path(expression);
  const std::string root = to_lower(before(path, "."));
  const std::string_view name = after(path, ".");
  if (root == "matrix" && matrix != nullptr) return matrix_value(*matrix, to_lower(name));
  const Text* value = nullptr;
  if (root == "inputs") value = find_value(inputs, to_lower(name));
  if (root == "env") value = variables.find(name);
  if (value == nullptr) return unknown;
  return *value;
}

Node::Kind GithubScope::kind_of(std::string_view expression) const {
  const std::string path = to_lower(reference_path(expression));
  if (path.starts_with("env.")) return Node::Kind::string;
  if (!path.starts_with("matrix.") || matrix == nullptr) return Node::Kind::missing;
  const Variable* variable = find_variable(matrix->values, after(path, "."));
  return variable != nullptr ? variable->kind : Node::Kind::null;
}

Lookup GithubScope::lookup() const {
  return [this](const shell::Part& part) -> Fact<Text> {
    if (part.kind == shell::Part::Kind::expression) return evaluate(part.text);
    return unknown;
  };
}

Text GithubScope::text(const Node& node) const {
  if (node.kind == Node::Kind::null) return Text::of("", node.span);
  if (node.kind == Node::Kind::boolean) return Text::of(to_lower(node.text), node.span);
  if (node.kind == Node::Kind::real) return Text::of(printed_number(node.text), node.span);
  return expand_scalar(node, lookup());
}

std::vector<Variable> GithubScope::variables_of(const Node& map) const {
  std::vector<Variable> all;
  for (const Node& entry : map.entries()) all.push_back({entry.key, text(entry)});
  if (map) spend(repo_of(map.span), bytes_of(all));
  return all;
}

std::vector<Variable> GithubScope::inputs_of(const Node& map) const {
  std::vector<Variable> all = variables_of(map);
  for (Variable& input : all) input.name = to_lower(input.name);
  return all;
}

}  // namespace seamlint::ci
