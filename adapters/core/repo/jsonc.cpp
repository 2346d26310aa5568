#include "adapters/core/repo/jsonc.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {
namespace {

/// Spaces take the place of comments and trailing commas, so all else keeps its offset.
std::string as_plain_json(std::string_view text) {
  std::string plain(text);
  std::size_t comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view opening = text.substr(at, 2);
    if (opening == "//" || opening == "/*") {
      const std::string_view closing = opening == "//" ? "\n" : "*/";
      const std::size_t end =
          std::min(text.find(closing, at + 2), text.size() - closing.size()) + closing.size();
      plain.replace(at, end - at, end - at, ' ');
      at = end - 1;
    } else if (!is_space(text[at])) {
      if (comma != std::string::npos && (text[at] == '}' || text[at] == ']')) plain[comma] = ' ';
      comma = text[at] == ',' ? at : std::string::npos;
      if (text[at] != '"') continue;
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    }
  }
  return plain;
}

void point_into(const File& file, Node& node) {
  node.span.source = &file;
  if (node.key_span) node.key_span.source = &file;
  for (Node& child : node.children) point_into(file, child);
}

struct CommentedJson {
  explicit CommentedJson(const File& file) {
    const TextSource plain(file.path(), as_plain_json(file.text()));
    if (!file.is_readable()) document.problem = Diagnostic{file.whole(), "could not be read"};
    if (trim(plain.text()).empty()) return;
    document = parse_json(plain);
    for (Node& root : document.roots) point_into(file, root);
    if (!document.problem) return;
    document.problem->span.source = &file;
    file.repo().notice(*document.problem);
  }

  Document document;
};

}  // namespace

const Document& jsonc_of(const File& file) { return file.get<CommentedJson>().document; }

}  // namespace seamlint
