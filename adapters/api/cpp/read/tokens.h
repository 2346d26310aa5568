#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seamlint::cpp {

/// Words, literals, `::`, `...` and single characters, as views into a text.
using Tokens = std::vector<std::string_view>;

struct Directive {
  std::string_view text;
  /// `include`, `define`, ...
  std::string_view name;
  Tokens arguments;

  std::string_view argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : "";
  }
  /// What an `#include` has between its quotes or angle brackets.
  std::optional<std::string_view> included_name() const;
};

/// A header as it is written: comments are dropped, and no macro or condition is applied.
struct Lexed {
  explicit Lexed(std::string_view text);

  /// All that stands outside directives.
  Tokens tokens;
  std::vector<Directive> directives;
};

bool is_identifier(std::string_view token);
/// Spelled as macros are, with no lower-case letter.
bool is_upper_case(std::string_view token);

/// Whether `part` starts inside `whole`. Both are views into one text.
bool starts_within(std::string_view part, std::string_view whole);
/// The position of the first token that does not end before `part` starts.
std::size_t token_at(const Tokens& tokens, std::string_view part);
/// The tokens of the declaration around position `index`, with its body.
Tokens statement_around(const Tokens& tokens, std::size_t index);

/// Whether `word` is among the tokens of `text`.
bool has_token(std::string_view text, std::string_view word);

/// Each longest name in a type's spelling: `std::vector<shop::Item>` has two.
std::vector<std::string_view> qualified_names_in(std::string_view text);

}  // namespace seamlint::cpp
