#include "adapters/sources/generic/bindings.h"
#include "adapters/sources/generic/languages.h"
#include "adapters/sources/generic/search.h"
#include "adapters/sources/generic/syntax_file.h"
#include "adapters/sources/generic/tree_query.h"

namespace seamlint::generic {
namespace {

using engine::Arguments;
using engine::Neighbors;

struct SyntaxMatch {
  const SyntaxFile* tree;
  const TreeQuery* query;
  TreeQuery::Match captures;

  Span span() const {
    const auto first = std::ranges::min_element(
        captures, {}, [](const TreeQuery::Capture& one) { return one.node.begin(); });
    return SyntaxVertex{first->node, tree}.span();
  }
};

Partial<SyntaxMatch> matches_below(const SyntaxFile& tree, const SyntaxNode& root, const TreeQuery& query) {
  Partial<SyntaxMatch> found{.complete = !root.has_error()};
  for (TreeQuery::Match& match : query.matches(root))
    found.items.push_back({&tree, &query, std::move(match)});
  return found;
}

void add_repo_matches(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const Language language = language_named(arguments["language"].as_string());
  const std::string_view text = arguments["query"].as_string();
  const TreeQuery& query = TreeQuery::get(language, text);
  const std::string name = arguments["language"].text() + ':' + std::string(text);
  search_files(repo, name, arguments["glob"], out, [&](const File& file) -> Partial<SyntaxMatch> {
    const std::optional<Language> grammar = grammar_for(language, file.path());
    if (!grammar) return {};
    if (!file.is_readable()) return {.complete = false};
    if (!query.may_match(file.text())) return {};
    const SyntaxFile& tree = SyntaxFile::of(file, *grammar);
    return matches_below(tree, tree.root(), grammar == language ? query : TreeQuery::get(*grammar, text));
  });
}

Fact<const SyntaxVertex*> root_of(const File& file, const Arguments& arguments) {
  const engine::Value given = arguments["language"];
  const std::optional<Language> language =
      given.is_null() ? language_of(file.path()) : language_named(given.as_string());
  if (!language) return std::nullopt;
  if (!file.is_readable()) return unknown;
  const SyntaxFile& tree = SyntaxFile::of(file, *language);
  return tree.vertex(tree.root());
}

void add_captures(const SyntaxMatch& match, const Arguments& arguments, Neighbors& out) {
  const engine::Value name = arguments["name"];
  for (const auto& [id, node] : match.captures) {
    if (name.is_null() || id == match.query->capture_id(name.as_string())) out.add(match.tree->vertex(node));
  }
}

void add_children(const SyntaxVertex& parent, const Arguments& arguments, Neighbors& out) {
  if (parent.node.has_error()) out.mark_incomplete();
  const engine::Value field = arguments["field"];
  const bool wants_tokens = arguments["tokens"].as_boolean() || !field.is_null();
  for (const SyntaxNode& child :
       field.is_null() ? parent.node.children() : parent.node.fields(field.as_string())) {
    if ((wants_tokens || child.is_named()) && !out.add(parent.tree->vertex(child))) return;
  }
}

void add_ancestors(const SyntaxVertex& start, const Arguments& arguments, Neighbors& out) {
  const engine::Value kind = arguments["kind"];
  for (SyntaxNode node = start.node.parent(); node; node = node.parent()) {
    if ((kind.is_null() || node.kind() == kind.as_string()) && !out.add(start.tree->vertex(node))) return;
  }
}

void add_syntax_descendants(const SyntaxVertex& start, const Arguments& arguments, Neighbors& out) {
  if (start.node.has_error()) out.mark_incomplete();
  const engine::Value kind = arguments["kind"];
  for (std::vector<SyntaxNode> pending{start.node}; !pending.empty();) {
    const SyntaxNode node = pending.back();
    pending.pop_back();
    const bool is_wanted =
        node != start.node && (kind.is_null() ? node.is_named() : node.kind() == kind.as_string());
    if (is_wanted && !out.add(start.tree->vertex(node))) return;
    const std::vector<SyntaxNode> children = node.children();
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
}

void check_language(const Arguments& arguments) {
  if (!arguments["language"].is_null()) language_named(arguments["language"].as_string());
}

}  // namespace

void bind_syntax(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("syntax_match", add_repo_matches).checking([](const Arguments& arguments) {
    TreeQuery::get(language_named(arguments["language"].as_string()), arguments["query"].as_string());
  });
  bindings.extend<File>()
      .property("language",
                [](const File& file) {
                  const auto language = language_of(file.path());
                  return language ? std::optional(name_of_language(*language)) : std::nullopt;
                })
      .edge("syntax", root_of)
      .checking(check_language);
  bindings.type<SyntaxMatch>("SyntaxMatch")
      .located(&SyntaxMatch::span)
      .edge("capture", add_captures)
      .edge("source_file", [](const SyntaxMatch& match) { return &match.tree->file(); });
  bindings.type<SyntaxVertex>("SyntaxNode")
      .located(&SyntaxVertex::span)
      .property("kind", [](const SyntaxVertex& vertex) { return vertex.node.kind(); })
      .property("field", [](const SyntaxVertex& vertex) { return vertex.node.field_in_parent(); })
      .property("text", [](const SyntaxVertex& vertex) { return vertex.node.text(); })
      .property("is_named", [](const SyntaxVertex& vertex) { return vertex.node.is_named(); })
      .edge("child", add_children)
      .edge("parent", [](const SyntaxVertex& vertex) { return vertex.tree->vertex(vertex.node.parent()); })
      .edge("ancestor", add_ancestors)
      .edge("descendant", add_syntax_descendants)
      .edge("syntax_match",
            [](const SyntaxVertex& vertex, const Arguments& arguments) {
              const TreeQuery& query =
                  TreeQuery::get(vertex.tree->language(), arguments["query"].as_string());
              return matches_below(*vertex.tree, vertex.node, query);
            })
      .edge("source_file", [](const SyntaxVertex& vertex) { return &vertex.tree->file(); });
}

}  // namespace seamlint::generic
