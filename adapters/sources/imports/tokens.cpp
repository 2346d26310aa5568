#include "adapters/sources/imports/tokens.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::imports {
namespace {

constexpr bool is_name_char(char c) { return is_word_char(c) || c == '$' || (c & 0x80) != 0; }

bool precedes_value(std::string_view word) {
  return is_one_of(
      word, {"return", "from", "import", "case", "typeof", "in", "of", "else", "default", "yield", "await"});
}

class Lexer {
 public:
  Lexer(std::string_view text, Dialect dialect, std::vector<Token>& out)
      : text_(text), dialect_(dialect), out_(out) {}

  void run() {
    if (text_.starts_with("#!/")) skip_past("\n");
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (is_space(c)) {
        starts_line_ |= c == '\n';
        ++at_;
      } else if (is_name_char(c)) {
        read_word();
      } else if (!read_delimited(c)) {
        read_mark(c);
      }
    }
  }

 private:
  char peek(std::size_t offset) const { return at_ + offset < text_.size() ? text_[at_ + offset] : '\0'; }
  bool is_script() const { return dialect_ == Dialect::javascript; }

  void add(Token::Kind kind, std::size_t begin, std::size_t end, std::size_t next) {
    out_.push_back({kind, starts_line_, text_.substr(begin, end - begin)});
    starts_line_ = false;
    at_ = next;
  }

  void skip_past(std::string_view closing) {
    const std::size_t found = text_.find(closing, at_ + 2);
    at_ = found == std::string_view::npos ? text_.size() : found + closing.size();
    starts_line_ |= closing == "\n";
  }

  void read_word() {
    const std::size_t begin = at_;
    std::size_t end = at_;
    while (end < text_.size() && is_name_char(text_[end])) ++end;
    if (dialect_ == Dialect::rust && text_[end - 1] == 'r' && end - begin <= 2) {
      const std::size_t quote = std::min(text_.find_first_not_of('#', end), text_.size() - 1);
      if (text_[quote] == '"') return read_raw(quote + 1, "\"" + std::string(quote - end, '#'));
    }
    add(Token::Kind::word, begin, end, end);
  }

  void read_raw(std::size_t begin, std::string_view closing) {
    const std::size_t end = std::min(find_text(text_, closing, begin), text_.size());
    add(Token::Kind::string, begin, end, end + closing.size());
  }

  bool read_delimited(char c) {
    // The text of JSX may hold `https://` and `don't`.
    if (c == '/' && peek(1) == '/' && !(is_script() && text_.substr(0, at_).ends_with("s:"))) {
      skip_past("\n");
    } else if (c == '/' && peek(1) == '*') {
      skip_past("*/");
    } else if (c == '`' && dialect_ == Dialect::go) {
      read_raw(at_ + 1, "`");
    } else if (is_script() &&
               (c == '`' || (c == '}' && !open_templates_.empty() && open_templates_.back() == braces_))) {
      read_template(c == '`');
    } else if (c == '\'' && dialect_ == Dialect::rust) {
      return (peek(1) == '\\' || peek(2) == '\'') && read_quoted(c);
    } else if (c == '"' || c == '\'') {
      const bool is_in_word = c == '\'' && at_ > 0 && is_alpha(text_[at_ - 1]) && !out_.empty() &&
                              !precedes_value(out_.back().text);
      return !is_in_word && read_quoted(c);
    } else {
      return c == '/' && is_script() && may_start_regex() && read_regex();
    }
    return true;
  }

  bool read_quoted(char quote) {
    for (std::size_t end = at_ + 1; end < text_.size() && end >= unclosed_until_; ++end) {
      if (text_[end] == quote) {
        add(Token::Kind::string, at_ + 1, end, end + 1);
        return true;
      }
      if (text_[end] == '\\') {
        ++end;
      } else if (text_[end] == '\n' && (dialect_ != Dialect::rust || quote == '\'')) {
        return give_up_until(end);
      }
    }
    return at_ >= unclosed_until_ && give_up_until(text_.size());
  }

  /// Trying again at each later mark of a long line would take quadratic time.
  bool give_up_until(std::size_t end) {
    if (end - at_ > 1000) unclosed_until_ = end;
    return false;
  }

  void read_template(bool is_start) {
    if (!is_start) open_templates_.pop_back();
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '`'; ++end) {
      if (text_[end] == '\\') {
        ++end;
      } else if (text_[end] == '$' && text_.substr(end).starts_with("${")) {
        open_templates_.push_back(braces_);
        return add(Token::Kind::piece, at_ + 1, end, end + 2);
      }
    }
    add(is_start ? Token::Kind::string : Token::Kind::piece, at_ + 1, std::min(end, text_.size()), end + 1);
  }

  bool may_start_regex() const {
    if (out_.empty()) return true;
    const Token& last = out_.back();
    if (last.kind == Token::Kind::word) return precedes_value(last.text);
    return last.kind == Token::Kind::mark && !last.closes() && last.text != "<";
  }

  bool read_regex() {
    bool is_in_class = false;
    std::size_t end = at_ + 1;
    for (; end < text_.size() && end >= unclosed_until_ && text_[end] != '\n'; ++end) {
      const char c = text_[end];
      if (c == '/' && !is_in_class) {
        add(Token::Kind::piece, at_ + 1, end, end + 1);
        return true;
      }
      if (c == '[' || c == ']') is_in_class = c == '[';
      if (c == '\\') ++end;
    }
    return give_up_until(end);
  }

  void read_mark(char c) {
    if (c == '{') ++braces_;
    if (c == '}' && braces_ > 0) --braces_;
    const bool is_pair =
        (c == '=' && peek(1) == '>') || (peek(1) == c && (c == ':' || c == '&' || c == '|' || c == '?'));
    const std::size_t end = at_ + (is_pair ? 2 : 1);
    add(Token::Kind::mark, at_, end, end);
  }

  std::string_view text_;
  Dialect dialect_;
  std::vector<Token>& out_;
  std::size_t at_ = 0;
  bool starts_line_ = true;
  std::size_t unclosed_until_ = 0;
  std::size_t braces_ = 0;
  /// How many braces were open at each `${`.
  std::vector<std::size_t> open_templates_;
};

}  // namespace

Tokens::Tokens(std::string_view text, Dialect dialect) {
  tokens_.reserve(text.size() / 6);
  Lexer(text, dialect, tokens_).run();
}

std::size_t Tokens::past_group(std::size_t open, std::size_t limit) const {
  std::size_t at = open;
  for (int depth = 0; at < size() && at - open < limit;) {
    depth += tokens_[at].opens() ? 1 : tokens_[at].closes() ? -1 : 0;
    ++at;
    if (depth <= 0) break;
  }
  return at;
}

}  // namespace seamlint::imports
