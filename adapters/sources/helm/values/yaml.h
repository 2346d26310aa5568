#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/document_parts.h"
#include "adapters/sources/helm/values/value.h"

// YAML as Helm reads it: version 1.1, by the parser of which Helm's is a port.
namespace seamlint::helm {

/// A key that a map has twice, so that the first is lost.
struct RepeatedKey {
  Node first;
  Node later;
};

struct Yaml {
  /// Each node's span is its whole text, with quotes.
  std::vector<Node> roots;
  std::optional<SyntaxFault> fault;
  std::vector<RepeatedKey> repeats;
  /// The values that an alias refers to.
  std::vector<Span> anchors;
  /// Whether unknown text lies outside all roots, or may start further documents.
  bool may_have_more = false;
};

/// All documents of a file.
Yaml read_yaml(const Source& source);

/// Text that templates wrote, as a source for the spans of its nodes.
class RenderedSource final : public Source {
 public:
  explicit RenderedSource(const Text& text) : Source({}), text_(text) {}

  std::string_view text() const override { return text_.chars; }

  /// The first document in `part` of the text. Unknown text on lines of its own becomes a child of the map or
  /// list around it, whose key or text is `unknown_mark`. An `openAPIV3Schema` is left empty if `is_object`.
  Yaml read(std::string_view part, bool is_object) const;

 private:
  const Text& text_;
};

/// What a scalar without quotes is.
Node::Kind kind_of_plain(std::string_view text);

/// The tag of a number that a flag sets, which is an integer, while those of files are floats.
inline constexpr std::string_view flag_integer_tag = "!!int64";

/// The key as templates see it: `on` is `true`.
std::string_view key_in_values(const Node& entry);
/// `node` must outlive it. If it `is_own`, the values know where they are written.
Value value_of(Heap& heap, const Node& node, bool is_own);
/// The value of YAML that a template made. Its strings keep their runs. Nothing if it does not parse.
std::optional<Value> parse_value(Heap& heap, const Text& text);

}  // namespace seamlint::helm
