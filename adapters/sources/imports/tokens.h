#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// Finding imports takes tokens and no grammar, which makes it some fifty times cheaper than a syntax tree.
namespace seamlint::imports {

enum class Dialect : std::uint8_t { javascript, rust, go };

struct Token {
  /// A `piece` is a part of a template with substitutions, or a regular expression.
  enum class Kind : std::uint8_t { end, word, string, piece, mark };

  Kind kind = Kind::end;
  bool starts_line = false;
  /// A view into the text. That of a string is without its quotes, and its escapes are not applied.
  std::string_view text;

  bool is_word(std::string_view wanted) const { return kind == Kind::word && text == wanted; }
  bool is_mark(std::string_view wanted) const { return kind == Kind::mark && text == wanted; }
  bool is_string() const { return kind == Kind::string; }
  bool opens() const { return kind == Kind::mark && (text[0] == '(' || text[0] == '[' || text[0] == '{'); }
  bool closes() const { return kind == Kind::mark && (text[0] == ')' || text[0] == ']' || text[0] == '}'); }
};

/// The tokens of a text, less its comments. A look past either end gives an `end`.
class Tokens {
 public:
  Tokens(std::string_view text, Dialect dialect);

  std::size_t size() const { return tokens_.size(); }
  const Token& operator[](std::size_t index) const { return index < tokens_.size() ? tokens_[index] : end_; }
  /// Just past the bracket that closes the one at `open`, or else `limit` tokens on.
  std::size_t past_group(std::size_t open, std::size_t limit) const;

 private:
  std::vector<Token> tokens_;
  Token end_;
};

}  // namespace seamlint::imports
