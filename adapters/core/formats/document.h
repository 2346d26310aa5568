#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/error.h"

namespace seamlint {

/// From the byte `text` of a scalar's content on, the file spells it from the byte `source` on.
struct TextRun {
  std::uint32_t text = 0;
  std::uint32_t source = 0;

  auto fields() { return std::tie(text, source); }
};

/// A value of a YAML, TOML, JSON or INI file. Aliases and merge keys are resolved, and each node keeps the
/// place where it was written. Look-ups never fail: `root["spec"]["ports"][0]` may just be missing.
struct Node {
  enum class Kind : std::uint8_t { missing, null, boolean, integer, real, string, list, map };

  Kind kind = Kind::missing;
  /// A string's content. Any other scalar as written, so a YAML `3.10` is a `real` with the text `3.10`.
  std::string text;
  Span span;
  /// Set on the children of a map.
  std::string key;
  Span key_span;
  /// A YAML tag such as `!reference` or `!reset`.
  std::string tag;
  /// In the order written.
  std::vector<Node> children;
  /// What `span_of` goes by. Empty if `span` holds just the text, in quotes or not.
  std::vector<TextRun> runs;

  explicit operator bool() const { return kind != Kind::missing; }
  bool is_scalar() const { return kind >= Kind::boolean && kind <= Kind::string; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }
  bool is_true() const;
  bool is_false() const;
  std::optional<std::int64_t> integer() const;

  const Node& operator[](std::string_view name) const;
  const Node& operator[](std::size_t index) const;
  Node* find(std::string_view name);

  /// A list's children, or a map's; nothing for any other kind.
  std::span<const Node> items() const;
  std::span<const Node> entries() const;
  /// A list's children, or else the node itself unless it is missing or null.
  std::span<const Node> one_or_many() const;

  /// Where `text[begin, end)` is written, also inside a block scalar or a quoted string.
  Span span_of(std::size_t begin, std::size_t end) const;

  auto fields() { return std::tie(kind, text, span, key, key_span, tag, children, runs); }
};

/// What a look-up that finds nothing gives.
const Node& missing_node();

/// The texts of a list's scalars, or of a lone one.
std::vector<std::string> texts_of(const Node& node);

/// A key that one map has twice. The later value is the one in the document.
struct RepeatedKey {
  std::string name;
  Span span;
  /// Not known in TOML.
  Span earlier;
  /// False if the two values are equal, or both count.
  bool loses_value = true;

  auto fields() { return std::tie(name, span, earlier, loses_value); }
};

/// Why a file was not read to its end.
enum class Cause : std::uint8_t {
  /// It breaks the rules of its format.
  syntax,
  /// It has a key twice, which its format forbids.
  repeated_key,
  /// It does not parse until a tool has filled it in.
  template_text,
  /// It may be valid: it passes a limit of ours, is encrypted or absent, or has a form on which parsers
  /// disagree.
  unsupported,
};

/// A parsed file: the documents that could be read, and the first problem.
struct Document {
  std::vector<Node> roots;
  std::optional<Diagnostic> problem;
  Cause cause = Cause::unsupported;
  std::vector<RepeatedKey> repeated_keys;

  /// The first document, or a missing node.
  const Node& root() const;

  auto fields() { return std::tie(roots, problem, cause, repeated_keys); }
};

Document parse_yaml(const Source& source);
/// YAML that is the content of a string, such as an inline patch. Its spans point into the string's file.
Document parse_embedded_yaml(const Node& string);
Document parse_toml(const Source& source);
Document parse_json(const Source& source);
/// As Python's `configparser` reads it: a map of sections, each a map of strings.
Document parse_ini(const Source& source);
/// A `.env` file as Compose reads it: a map of strings, with null for a bare name. `$X` is left as written.
Document parse_dotenv(const Source& source);

}  // namespace seamlint
