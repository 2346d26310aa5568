#include "engine/language/lexer.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace seamlint::engine {
namespace {

constexpr std::string_view block_quote = R"(""")";

std::string block_content(std::string_view raw) {
  const std::string unescaped = replace_all(raw, R"(\""")", block_quote);
  std::vector<std::string_view> lines = split(unescaped, '\n');
  std::size_t indent = std::string_view::npos;
  for (std::size_t i = 1; i < lines.size(); ++i) indent = std::min(indent, lines[i].find_first_not_of(" \t"));
  for (std::size_t i = 1; i < lines.size(); ++i) lines[i].remove_prefix(std::min(indent, lines[i].size()));

  const auto has_text = [](std::string_view line) { return !trim(line).empty(); };
  while (!lines.empty() && !has_text(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if(lines, has_text));
  return join(lines, "\n");
}

}  // namespace

void reject(Span span, std::string message, std::string help) {
  throw Error(Diagnostic{span, std::move(message), std::move(help)});
}

Token Lexer::next() {
  skip_ignored();
  const std::size_t begin = at_;
  const Token::Kind kind = at_ == text_.size() ? Token::Kind::end : scan_token();
  return {kind, text_.substr(begin, at_ - begin), source_.span(begin, at_)};
}

void Lexer::skip_ignored() {
  for (char c = peek(); is_space(c) || c == ',' || c == '#'; c = peek()) {
    at_ = c == '#' ? std::min(text_.size(), text_.find('\n', at_)) : at_ + 1;
  }
}

Token::Kind Lexer::scan_token() {
  const char first = peek();
  if (is_alpha(first) || first == '_') {
    while (is_word_char(peek())) ++at_;
    return Token::Kind::name;
  }
  if (is_digit(first) || first == '-') return scan_number();
  if (first == '"') {
    scan_string();
    return Token::Kind::string;
  }
  if (std::string_view("!$&():=@[]{|}").find(first) != std::string_view::npos) {
    ++at_;
  } else if (text_.substr(at_).starts_with("...")) {
    at_ += 3;
  } else {
    const std::string_view character = first_code_points(text_.substr(at_), 1);
    const bool is_quote = is_one_of(character, {"'", "“", "”", "‘", "’"});
    reject(source_.span_of(character), fmt::format("unexpected character `{}`", character),
           is_quote                     ? "strings take straight double quotes"
           : contains(text_, {"\0", 1}) ? "save the file as UTF-8"
                                        : "");
  }
  return Token::Kind::punctuation;
}

Token::Kind Lexer::scan_number() {
  const std::size_t begin = at_;
  Token::Kind kind = Token::Kind::integer;
  if (peek() == '-') ++at_;
  scan_digits();
  if (peek() == '.') {
    ++at_;
    scan_digits();
    kind = Token::Kind::real;
  }
  if (peek() == 'e' || peek() == 'E') {
    ++at_;
    if (peek() == '+' || peek() == '-') ++at_;
    scan_digits();
    kind = Token::Kind::real;
  }
  if (is_word_char(peek()) || peek() == '.') {
    reject(source_.span(begin, at_ + 1), "this is not a number", "put a version in double quotes");
  }
  return kind;
}

void Lexer::scan_digits() {
  if (!is_digit(peek())) reject(source_.span(at_, at_), "expected a digit");
  while (is_digit(peek())) ++at_;
}

void Lexer::scan_string() {
  const std::size_t begin = at_;
  if (text_.substr(at_).starts_with(block_quote)) {
    std::size_t close = text_.find(block_quote, at_ + 3);
    while (close != std::string_view::npos && text_[close - 1] == '\\')
      close = text_.find(block_quote, close + 3);
    if (close == std::string_view::npos)
      reject(source_.span(begin, begin + 3), "this string is never closed");
    at_ = close + 3;
    return;
  }
  for (++at_; peek() != '"'; at_ += peek() == '\\' ? 2 : 1) {
    if (at_ >= text_.size() || peek() == '\n') {
      reject(source_.span(begin, begin + 1), "this string is not closed on its line");
    }
  }
  ++at_;
}

std::string string_content(Span token) {
  if (!token) return {};
  std::string_view rest = token.text();
  if (rest.starts_with(block_quote)) return block_content(rest.substr(3, rest.size() - 6));

  rest = rest.substr(1, rest.size() - 2);
  std::string content;
  for (auto slash = rest.find('\\'); slash != std::string_view::npos; slash = rest.find('\\')) {
    content += rest.substr(0, slash);
    const std::string_view escape = first_code_points(rest.substr(slash), 2);
    rest.remove_prefix(slash + 1);
    const std::optional<char32_t> point = take_escaped(rest);
    if (!point && escape == "\\u") reject(token, "`\\u` needs four hexadecimal digits");
    if (!point) {
      reject(token.source->span_of(escape), fmt::format("`{}` is not an escape", escape),
             R"(write `\\` for a backslash, or use a """block string""")");
    }
    if (is_surrogate(*point)) reject(token, "this string holds half of a surrogate pair");
    append_code_point(content, *point);
  }
  content += rest;
  return content;
}

}  // namespace seamlint::engine
