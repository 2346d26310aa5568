#include "adapters/sources/helm/template/lexer.h"

#include <algorithm>

#include "adapters/core/formats/document_parts.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
bool is_name_char(char c) { return is_word_char(c) || (c & 0x80) != 0; }
bool opens_with_dash(std::string_view action) {
  return action.size() > 3 && action[2] == '-' && is_blank(action[3]);
}

}  // namespace

std::string_view Lexer::take_text() {
  const std::size_t end = std::min(text_.find("{{", at_), text_.size());
  std::string_view text = text_.substr(at_, end - at_);
  at_ = end;
  if (trims_next_text_) text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return opens_with_dash(text_.substr(end)) ? text.substr(0, text.find_last_not_of(blanks) + 1) : text;
}

bool Lexer::open_action() {
  action_begin_ = at_;
  at_ += opens_with_dash(text_.substr(at_)) ? 4 : 2;
  if (!text_.substr(at_).starts_with("/*")) return true;
  const std::size_t end = text_.find("*/", at_ + 2);
  if (end == std::string_view::npos) throw SyntaxFault{action_begin_, "this comment is not closed"};
  at_ = end + 2;
  if (!take_close()) throw SyntaxFault{end, "a comment must end right before `}}` or ` -}}`"};
  return false;
}

bool Lexer::take_close() {
  const std::string_view rest = text_.substr(at_);
  trims_next_text_ = !rest.empty() && is_blank(rest[0]) && rest.substr(1).starts_with("-}}");
  if (!trims_next_text_ && !rest.starts_with("}}")) return false;
  at_ += trims_next_text_ ? 4 : 2;
  return true;
}

Token Lexer::take_token() {
  const std::size_t start = at_;
  for (;; ++at_) {
    if (is_at_end()) throw SyntaxFault{action_begin_, "this action is not closed"};
    if ((text_[at_] == '}' || is_blank(text_[at_])) && take_close())
      return {.text = text_.substr(at_ - 2, 2)};
    if (!is_blank(text_[at_])) break;
  }
  const std::size_t begin = at_;
  const Token::Kind kind = pass_token();
  return {kind, text_.substr(begin, at_ - begin), begin > start};
}

void Lexer::pass_quoted() {
  const std::size_t begin = at_ - 1;
  const char quote = text_[begin];
  for (; !is_at_end() && (quote == '`' || text_[at_] != '\n'); ++at_) {
    if (text_[at_] == quote) {
      ++at_;
      return;
    }
    if (quote != '`' && text_[at_] == '\\' && at_ + 1 < text_.size()) ++at_;
  }
  throw SyntaxFault{begin, "this string is not closed"};
}

Token::Kind Lexer::pass_token() {
  const char first = text_[at_++];
  const char second = is_at_end() ? ' ' : text_[at_];
  if (first == '"' || first == '`' || first == '\'') {
    pass_quoted();
    return Token::Kind::quoted;
  }
  if (is_digit(first) || ((first == '-' || first == '+' || first == '.') && is_digit(second)) ||
      (first == '-' && second == '.')) {
    const auto is_exponent_sign = [&] {
      return (text_[at_] == '-' || text_[at_] == '+') && contains("eEpP", text_.substr(at_ - 1, 1));
    };
    while (!is_at_end() && (is_word_char(text_[at_]) || text_[at_] == '.' || is_exponent_sign())) ++at_;
    return Token::Kind::number;
  }
  if (first == '.' || first == '$' || is_name_char(first)) {
    while (!is_at_end() && is_name_char(text_[at_])) ++at_;
    if (!is_at_end() && text_[at_] == '-')
      throw SyntaxFault{at_, "a name cannot hold `-`; `index` reads such a key"};
    return first == '.' ? Token::Kind::field : first == '$' ? Token::Kind::variable : Token::Kind::word;
  }
  if (first == ':' && second == '=') {
    ++at_;
  } else if (std::string_view("|(),=").find(first) == std::string_view::npos) {
    throw SyntaxFault{at_ - 1, fmt::format("`{}` has no meaning in an action", first)};
  }
  return Token::Kind::sign;
}

}  // namespace seamlint::helm
