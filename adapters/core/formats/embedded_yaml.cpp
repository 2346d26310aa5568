#include "adapters/core/formats/document_parts.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// The content of a string, as a source to parse.
class StringContent final : public Source {
 public:
  explicit StringContent(const Node& string) : Source({}), string_(string) {}

  std::string_view text() const override { return string_.text; }

  Span outer(Span span) const { return span ? string_.span_of(span.begin, span.end) : span; }

  /// Makes a node that was parsed from this content point into the string's own file.
  void move_out(Node& node) const {
    Node moved;
    for (std::size_t index = 0; node.is_scalar() && index < node.text.size(); ++index) {
      const Span place = outer(node.span_of(index, index + 1));
      if (place.has_lines() && !is_space(node.text[index])) add_run(moved, index, place.begin);
    }
    node.runs = std::move(moved.runs);
    node.span = outer(node.span);
    node.key_span = outer(node.key_span);
    for (Node& child : node.children) move_out(child);
  }

 private:
  const Node& string_;
};

}  // namespace

Document parse_embedded_yaml(const Node& string) {
  const StringContent content(string);
  Document document = parse_yaml(content);
  for (Node& root : document.roots) content.move_out(root);
  if (document.problem) document.problem->span = content.outer(document.problem->span);
  for (RepeatedKey& key : document.repeated_keys) {
    key.span = content.outer(key.span);
    key.earlier = content.outer(key.earlier);
  }
  return document;
}

}  // namespace seamlint
