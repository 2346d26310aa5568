#include "adapters/sources/imports/written.h"

#include <array>

#include "adapters/core/repo/cached.h"
#include "adapters/sources/imports/tokens.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

bool is_component(std::string_view path) { return is_one_of(extension(path), {".vue", ".svelte", ".astro"}); }

struct ScannedFile {
  explicit ScannedFile(const File& file) {
    const std::string_view suffix = extension(file.path());
    const auto scan = suffix == ".go"          ? scan_go
                      : suffix == ".rs"        ? scan_rust
                      : is_script(file.path()) ? scan_script
                                               : nullptr;
    if (scan == nullptr) return;
    // A `.ts` file may be a video, and a `.js` a link to something built.
    imports = load_facts(file, fmt::format("imports{}", suffix), [&] {
      if (!file.may_be_text()) return WrittenImports();
      WrittenImports found = scan(file);
      found.has_unseen_code |= !file.is_readable();
      return found;
    });
  }

  std::shared_ptr<const WrittenImports> imports = std::make_shared<WrittenImports>();
};

}  // namespace

std::string_view name_of(Form form) {
  constexpr std::array<std::string_view, 5> names = {"statement", "require", "dynamic", "module", "embed"};
  return names.at(static_cast<std::size_t>(form));
}

bool is_script(std::string_view path) {
  return is_one_of(extension(path), {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}) ||
         is_component(path);
}

std::vector<std::string_view> code_of_script(const Source& source) {
  const std::string_view text = source.text();
  if (!is_component(source.path())) return {text};
  std::vector<std::string_view> parts;
  if (text.starts_with("---\n")) parts.push_back(before(text.substr(4), "\n---"));
  for (std::size_t at = find_text(text, "<script"); at != std::string_view::npos;
       at = find_text(text, "<script", at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    const std::string_view element = before(text.substr(at), "</script>");
    if (contains(element, ">")) parts.push_back(after(element, ">"));
    at += element.size() - 1;
  }
  return parts;
}

const WrittenImports& written_imports(const File& file) { return *file.get<ScannedFile>().imports; }

WrittenImports scan_go(const Source& source) {
  // Imports come before all else, so the rest of the file is not even split into tokens.
  std::string_view head = source.text();
  const std::size_t clause =
      head.starts_with("package ") ? 0 : std::min(find_text(head, "\npackage "), head.size());
  const std::size_t last = std::max(clause, head.rfind("\nimport") + 1);
  head = head.substr(0, find_text(head, "\nfunc ", last));

  WrittenImports found;
  if (contains(head.substr(0, clause), "go:build ignore") ||
      contains(head.substr(0, clause), "+build ignore"))
    return found;
  const Tokens tokens(head, Dialect::go);
  if (!tokens[0].is_word("package")) return found;
  found.go_package = tokens[1].text;
  for (std::size_t at = 2; tokens[at].is_word("import") || tokens[at].is_mark(";");) {
    if (tokens[at++].is_mark(";")) continue;
    const std::size_t end =
        tokens[at].opens() ? tokens.past_group(at, tokens.size()) : at + (tokens[at].is_string() ? 1 : 2);
    for (; at < end; ++at) {
      if (tokens[at].is_string())
        found.all.push_back({source.span_of(tokens[at].text), std::string(tokens[at].text)});
    }
  }
  return found;
}

}  // namespace seamlint::imports
