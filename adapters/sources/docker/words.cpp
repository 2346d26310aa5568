#include "adapters/sources/docker/words.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace seamlint::docker {
namespace {

using shell::Part;

class WordLexer {
 public:
  WordLexer(std::string_view text, char escape) : rest_(text), escape_(escape) {}

  /// Inside `${X:-...}`, which is `depth` deep, it stops after the closing brace.
  std::vector<Part> read_parts(int depth = 0) {
    std::vector<Part> parts;
    char quote = 0;
    while (!rest_.empty()) {
      const char c = take();
      if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote == 0 && c == '}' && depth > 0) {
        break;
      } else if (quote != '\'' && c == '$' && starts_variable()) {
        parts.push_back(read_variable(depth));
      } else if (c != escape_ || !rest_.empty()) {
        add_literal(parts, c == escape_ && is_escapable(quote) ? take() : c);
      }
    }
    if (quote != 0) return {{.kind = Part::Kind::unknown}};
    return parts;
  }

 private:
  static constexpr int max_depth = 32;

  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  static bool is_name_char(char c) { return is_word_char(c) || static_cast<unsigned char>(c) > 0x7f; }
  static bool is_special_name(char c) { return contains("@*#?-$!", {&c, 1}); }

  bool starts_variable() const {
    return !rest_.empty() && (rest_[0] == '{' || is_name_char(rest_[0]) || is_special_name(rest_[0]));
  }

  /// `$1st` is the variable `1`, and then text.
  std::string read_name() {
    std::string name;
    if (!rest_.empty() && is_special_name(rest_[0])) return name += take();
    const bool is_number = !rest_.empty() && is_digit(rest_[0]);
    while (!rest_.empty() && (is_number ? is_digit(rest_[0]) : is_name_char(rest_[0]))) name += take();
    return name;
  }

  bool is_escapable(char quote) const {
    if (rest_.empty() || quote == '\'') return false;
    return quote == 0 || rest_[0] == '"' || rest_[0] == '$' || rest_[0] == escape_;
  }

  static void add_literal(std::vector<Part>& parts, char c) {
    if (parts.empty() || parts.back().kind != Part::Kind::literal) parts.emplace_back();
    parts.back().text += c;
  }

  Part read_variable(int depth) {
    const bool has_braces = rest_.starts_with('{');
    if (has_braces) take();
    Part part{.kind = Part::Kind::variable, .text = read_name()};
    if (!has_braces) return part;

    if (rest_.starts_with(':')) part.modifier += take();
    if (rest_.find_first_of("-+?") == 0) part.modifier += take();
    if (part.modifier.empty() && rest_.find_first_of("#%/") == 0) {
      part.modifier += take();
      if (rest_.starts_with(part.modifier)) part.modifier += take();
      // An escaped wildcard could not be told from a plain one below.
      if (contains(before(rest_, "}"), {&escape_, 1})) part.kind = Part::Kind::unknown;
    }
    if (depth < max_depth) part.operand = read_parts(depth + 1);
    const bool is_plain = part.modifier.empty() ? part.operand.empty() : part.modifier != ":";
    if (!is_plain || depth == max_depth) part.kind = Part::Kind::unknown;
    return part;
  }

  std::string_view rest_;
  char escape_;
};

}  // namespace

std::string_view take_word(std::string_view& text, char escape) {
  text = trim(text);
  char quote = 0;
  std::size_t end = 0;
  for (; end < text.size() && (quote != 0 || !is_space(text[end])); ++end) {
    const char c = text[end];
    if (c == escape && quote != '\'') {
      ++end;
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    }
  }
  const std::string_view word = text.substr(0, end);
  text = trim(text.substr(word.size()));
  return word;
}

std::vector<std::string_view> raw_words(std::string_view text, char escape) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty();) words.push_back(take_word(text, escape));
  return words;
}

std::string unquoted(std::string_view word, char escape) {
  std::string bare;
  char quote = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const char c = word[at];
    if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      bare += c == escape && quote != '\'' && at + 1 < word.size() ? word[++at] : c;
    }
  }
  return bare;
}

shell::Word parse_word(std::string_view text, char escape) {
  return {.parts = WordLexer(text, escape).read_parts()};
}

}  // namespace seamlint::docker
