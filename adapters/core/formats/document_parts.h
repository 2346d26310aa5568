#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"

// What the parsers behind document.h share.
namespace seamlint {

inline constexpr std::size_t max_document_depth = 200;

/// Leaves a parser from any depth. It never reaches the parser's caller.
struct SyntaxFault {
  std::size_t offset = 0;
  std::string message;
  Cause cause = Cause::syntax;

  static SyntaxFault too_deep(std::size_t offset);
  Diagnostic in(const Source& source) const;
  /// `document`, with this as its problem unless it has one.
  Document ending(const Source& source, Document document = {}) const;
};

/// The first byte that no text file holds. It mostly means UTF-16, which parsers would misread.
std::optional<SyntaxFault> find_nul_byte(std::string_view text);

enum class Escapes : std::uint8_t { none, backslash, doubled_quote };

/// Notes that the file spells the byte `text` of the node at `source`.
void add_run(Node& node, std::size_t text, std::size_t source);

/// Finds the decoded `node.text` again in `file` from `begin` on, and fills `node.runs`. Indentation, folding
/// and quoting change only white space and escapes. Gives the offset past the last visible character.
std::size_t align_text(Node& node, std::string_view file, std::size_t begin, Escapes escapes);

/// The same for a string that opens with `quote` at `begin`. Gives the offset past its closing quote, if any.
std::optional<std::size_t> align_quoted(Node& node, std::string_view file, std::size_t begin,
                                        std::string_view quote, Escapes escapes);

/// Of entries with the same key, the last value stays, in the position of the first.
std::vector<RepeatedKey> drop_repeated_keys(std::vector<Node>& entries);

}  // namespace seamlint
