#include "adapters/sources/migrations/plain_code.h"

#include "adapters/core/formats/syntax.h"
#include "base/text.h"

namespace seamlint::migrations {
namespace {

/// Visits nodes in source order, and those inside a node if `enter` says so. An absent node follows them.
template <class Enter>
void walk_syntax(SyntaxNode root, Enter enter) {
  for (std::vector<SyntaxNode> pending = {root}; !pending.empty();) {
    const SyntaxNode node = pending.back();
    pending.pop_back();
    if (!enter(node) || !node) continue;
    const auto children = node.children();
    pending.emplace_back();
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
}

bool is_string_node(SyntaxNode node) { return is_one_of(node.kind(), {"string", "concatenated_string"}); }

bool has_no_effect(SyntaxNode node) {
  if (node.kind() == "expression_statement") return is_string_node(node.first_named_child());
  return is_one_of(node.kind(),
                   {"comment", "line_continuation", "pass_statement", "import_statement",
                    "import_from_statement", "future_import_statement", "type", ",", ";", "->", "(", ")"}) ||
         (node.kind() == ":" && node.parent().kind() == "assignment");
}

/// Whatever its quotes, and however it is split into neighbours.
std::string string_content(SyntaxNode node) {
  std::string content;
  for (const SyntaxNode piece : node.kind() == "string" ? std::vector{node} : node.named_children()) {
    for (const SyntaxNode part : piece.named_children()) {
      if (!is_one_of(part.kind(), {"string_start", "string_end"})) content += part.text();
    }
  }
  return replace_all(replace_all(content, "\\'", "'"), "\\\"", "\"");
}

}  // namespace

Fact<std::string> plain_python(std::string_view code) {
  const SyntaxTree tree(Language::python, code, SyntaxTree::Errors::limited);
  if (!tree.root() || tree.root().has_error()) return unknown;

  std::string plain;
  // What closes each open node. The tree's shape already holds what parentheses say.
  std::vector<std::string_view> closers;
  walk_syntax(tree.root(), [&](SyntaxNode node) {
    if (!node) {
      plain += closers.back();
      closers.pop_back();
    } else if (is_string_node(node)) {
      plain += fmt::format("\"{}\" ", string_content(node));
    } else if (node.kind() == "parenthesized_expression") {
      closers.emplace_back();
      return true;
    } else if (has_no_effect(node)) {
      return false;
    } else if (node.children().empty()) {
      plain += fmt::format("{} ", node.text());
    } else {
      plain += fmt::format("{}(", node.kind());
      closers.emplace_back(")");
      return true;
    }
    return false;
  });
  return plain;
}

std::vector<std::string> strings_assigned_to(std::string_view name, std::string_view code) {
  const SyntaxTree tree(Language::python, code, SyntaxTree::Errors::limited);
  std::vector<std::string> strings;
  walk_syntax(tree.root(), [&](SyntaxNode node) {
    if (node.kind() != "assignment") return true;
    if (node.field("left").text() != name) return false;
    walk_syntax(node.field("right"), [&](SyntaxNode part) {
      if (is_string_node(part)) strings.push_back(string_content(part));
      return !is_string_node(part);
    });
    return false;
  });
  return strings;
}

}  // namespace seamlint::migrations
