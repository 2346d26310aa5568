#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seamlint::editor {

/// A word of the query language or of the schema.
struct QueryWord {
  /// With the numbers of the protocol's `CompletionItemKind`.
  enum class Kind { edge = 2, property = 5, argument = 6, type = 7, directive = 14, value = 20 };

  Kind kind = Kind::property;
  std::string text;
  /// Empty if it has none.
  std::string type;
  std::string description;
};

/// The words that may come after `start`, the beginning of a query that need not be valid.
std::vector<QueryWord> words_after(std::string_view start);

}  // namespace seamlint::editor
