#include "adapters/sources/kubernetes/definitions.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/core/repo/cached.h"
#include "adapters/core/repo/documents.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

constexpr std::string_view definition_line = "kind: CustomResourceDefinition";
constexpr std::string_view schema_line = "openAPIV3Schema:";

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Passes blank lines too.
void skip_deeper_lines(std::string_view& text, std::size_t indent) {
  const std::string margin(indent + 1, ' ');
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view line = take_line(rest);
    if (!line.starts_with(margin) && !trim(line).empty()) return;
  }
}

/// A file's text without the lines below each schema's key.
class ShortenedSource final : public Source {
 public:
  explicit ShortenedSource(const Source& whole) : Source(whole.path()), whole_(whole) {
    bool is_in_definition = false;
    for (std::string_view rest = whole.text(); !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (line.starts_with("---") || line.starts_with("kind:"))
        is_in_definition = trim(line) == definition_line;
      lines_.push_back({static_cast<std::uint32_t>(text_.size()), whole.span_of(line).begin});
      text_.append(line).push_back('\n');
      if (is_in_definition && trim(line) == schema_line) skip_deeper_lines(rest, line.find_first_not_of(' '));
    }
  }

  std::string_view text() const override { return text_; }

  /// Makes a node that was parsed from this text point into the file.
  void move_to_file(Node& node) const {
    for (Span* span : {&node.span, &node.key_span}) {
      if (span->has_lines()) *span = whole_.span(offset_in_file(span->begin), offset_in_file(span->end));
    }
    for (TextRun& run : node.runs) run.source = offset_in_file(run.source);
    for (Node& child : node.children) move_to_file(child);
  }

 private:
  std::uint32_t offset_in_file(std::uint32_t offset) const {
    const TextRun& line = *(std::ranges::upper_bound(lines_, offset, {}, &TextRun::text) - 1);
    return std::min<std::size_t>(line.source + (offset - line.text), whole_.text().size());
  }

  const Source& whole_;
  std::string text_;
  std::vector<TextRun> lines_;
};

struct ShortenedYaml {
  static constexpr std::string_view cache_name = "yaml-without-schemas";

  static ShortenedYaml parse(const Source& source) {
    const ShortenedSource shortened(source);
    ShortenedYaml parsed{parse_yaml(shortened)};
    if (parsed.document.problem || !parsed.document.repeated_keys.empty()) return {};
    for (Node& root : parsed.document.roots) shortened.move_to_file(root);
    return parsed;
  }

  /// Empty if the rest does not parse, as when it uses an anchor of a schema, or has a key twice.
  Document document;

  auto fields() { return std::tie(document); }
};

}  // namespace

const Document& yaml_without_schemas(const File& file) {
  if (!contains(file.text(), schema_line)) return yaml_of(file);
  const Document& shortened = cached<ShortenedYaml>(file).document;
  return shortened.roots.empty() ? yaml_of(file) : shortened;
}

}  // namespace seamlint::kubernetes
