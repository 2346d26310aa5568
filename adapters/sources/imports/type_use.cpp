#include "adapters/sources/imports/type_use.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/core/formats/syntax.h"
#include "adapters/core/repo/cached.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

/// Adds the names that the code below `root` uses as values, or that an import clause binds.
void add_value_names(const SyntaxNode& root, std::unordered_set<std::string_view>& names) {
  for (std::vector<SyntaxNode> pending = {root}; !pending.empty();) {
    const SyntaxNode node = pending.back();
    pending.pop_back();
    const std::string_view kind = node.kind();
    if (kind == "identifier" || kind == "shorthand_property_identifier") names.insert(node.text());
    const bool is_type =
        is_one_of(kind, {"type_annotation", "type_arguments", "type_query", "nested_type_identifier",
                         "type_alias_declaration", "interface_declaration", "import_statement"});
    if (!is_type && !(kind == "export_statement" && node.child_of_kind("type")))
      add_all(pending, node.named_children());
  }
}

/// Where the specifiers begin of the import statements that bind nothing that is used as a value.
std::vector<std::uint32_t> find_dropped_imports(const File& file) {
  std::vector<std::uint32_t> dropped;
  const SyntaxTree tree(file.path().ends_with('x') ? Language::tsx : Language::typescript, file.text(),
                        SyntaxTree::Errors::limited);
  std::unordered_set<std::string_view> used;
  add_value_names(tree.root(), used);
  for (const SyntaxNode& statement : tree.root().named_children()) {
    const SyntaxNode clause = statement.child_of_kind("import_clause");
    if (!clause) continue;
    std::unordered_set<std::string_view> bound;
    add_value_names(clause, bound);
    // JSX may use `React` without naming it.
    if (std::ranges::none_of(bound, [&](std::string_view name) {
          return used.contains(name) || (name == "React" && file.path().ends_with('x'));
        }))
      dropped.push_back(statement.field("source").begin() + 1);
  }
  return dropped;
}

struct DroppedImports {
  explicit DroppedImports(const File& file)
      : offsets(load_facts(file, fmt::format("dropped-imports{}", extension(file.path())),
                           [&] { return find_dropped_imports(file); })) {}

  std::shared_ptr<const std::vector<std::uint32_t>> offsets;
};

}  // namespace

bool is_declaration_file(std::string_view path) {
  return path.ends_with(".d.ts") || path.ends_with(".d.mts") || path.ends_with(".d.cts");
}

bool is_type_only(const WrittenImport& import) {
  const File& file = file_of(import.span);
  if (import.is_marked_as_type || is_declaration_file(file.path())) return true;
  if (import.form != Form::statement || !is_one_of(extension(file.path()), {".ts", ".mts", ".cts", ".tsx"}))
    return false;
  return std::ranges::binary_search(*file.get<DroppedImports>().offsets, import.span.begin);
}

}  // namespace seamlint::imports
