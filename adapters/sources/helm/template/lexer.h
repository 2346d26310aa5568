#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace seamlint::helm {

struct Token {
  enum class Kind : std::uint8_t {
    /// The `}}` of the action.
    close,
    word,
    /// `.name`, or a lone dot.
    field,
    variable,
    number,
    /// With its quotes, of any of the three kinds.
    quoted,
    /// One of `|`, `(`, `)`, `,`, `=` and `:=`.
    sign,
  };

  Kind kind = Kind::close;
  std::string_view text;
  bool follows_space = false;

  bool is(std::string_view sign) const { return kind == Kind::sign && text == sign; }
};

/// Cuts a template into text and the tokens of its actions. Throws `SyntaxFault`.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  /// The text up to the next action or comment, less the white space that a dash beside it takes away.
  std::string_view take_text();
  bool is_at_end() const { return at_ == text_.size(); }
  /// Passes the `{{` that follows the text. False for a comment, which it passes whole.
  bool open_action();
  Token take_token();

  std::size_t offset() const { return at_; }
  std::size_t action_begin() const { return action_begin_; }

 private:
  bool take_close();
  void pass_quoted();
  Token::Kind pass_token();

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t action_begin_ = 0;
  bool trims_next_text_ = false;
};

}  // namespace seamlint::helm
