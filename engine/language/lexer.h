#pragma once

#include <string>
#include <string_view>

#include "base/source.h"

namespace seamlint::engine {

/// Throws the `Error` for a mistake in a query or schema.
[[noreturn]] void reject(Span span, std::string message, std::string help = {});

struct Token {
  enum class Kind { end, punctuation, name, integer, real, string };

  Kind kind = Kind::end;
  std::string_view text;
  Span span;
};

/// Splits GraphQL into tokens. Commas and comments are white space.
class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source), text_(source.text()) {}

  Token next();

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skip_ignored();
  Token::Kind scan_token();
  Token::Kind scan_number();
  void scan_digits();
  void scan_string();

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

/// The content of a string token: escapes applied, or a block string's indentation removed.
std::string string_content(Span token);

}  // namespace seamlint::engine
