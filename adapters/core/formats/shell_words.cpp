#include "adapters/core/formats/shell_words.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::shell {
namespace {

constexpr std::size_t max_default_depth = 32;

/// Whether what the CI system replaces opens here: GitHub's `${{ x }}` or GitLab's `$[[ x ]]`.
bool opens_expression(std::string_view text, std::size_t at) {
  return text[at] == '$' && is_one_of(text.substr(at + 1, 2), {"{{", "[["});
}

/// Past the expression that opens at `begin`, or the end of the text.
std::size_t expression_end(std::string_view text, std::size_t begin) {
  const std::string_view closer = text[begin + 1] == '{' ? "}}" : "]]";
  bool is_in_string = false;
  for (std::size_t at = begin; at < text.size(); ++at) {
    if (text[at] == '\'') is_in_string = !is_in_string;
    if (!is_in_string && text.substr(at, 2) == closer) return at + 2;
  }
  return text.size();
}

/// Splits words into parts. A literal part is always a piece of the text as it stands, so offsets carry over.
class WordReader {
 public:
  enum class Mode { bare, double_quotes, single_quotes, template_text };

  WordReader(std::string_view text, std::size_t begin, std::size_t depth = 0)
      : text_(text), at_(begin), depth_(depth) {}

  std::vector<Word> read_words() {
    std::vector<Word> words;
    while (at_ < text_.size()) {
      if (is_space(text_[at_]) || is_at("\\\n")) {
        at_ += is_at("\\") ? 2 : 1;
      } else if (is_at("#")) {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else {
        words.push_back(read_word(Mode::bare));
      }
    }
    return words;
  }

  Word read_word(Mode mode) {
    const auto begin = static_cast<std::uint32_t>(at_);
    const bool ends_at_space = mode == Mode::bare && depth_ == 0;
    parts_.clear();
    while (at_ < text_.size() && !(ends_at_space && is_space(text_[at_]))) read_next(mode);
    return {std::move(parts_), begin, static_cast<std::uint32_t>(at_)};
  }

 private:
  bool is_at(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  /// Adds a part for all up to `end`.
  Part& add(Part::Kind kind, std::string_view text, std::size_t end, Mode mode) {
    const auto begin = static_cast<std::uint32_t>(at_);
    at_ = std::min(end, text_.size());
    return parts_.emplace_back(
        Part{kind, std::string(text), begin, static_cast<std::uint32_t>(at_), mode != Mode::bare});
  }

  void add_unknown(std::size_t end, Mode mode) {
    add(Part::Kind::unknown, text_.substr(at_, end - at_), end, mode);
  }

  void add_character(Mode mode) {
    Part* last = parts_.empty() ? nullptr : &parts_.back();
    // Each line is a part of its own, since a block scalar indents each in the file.
    if (last == nullptr || last->kind != Part::Kind::literal || last->end != at_ ||
        last->text.ends_with('\n')) {
      last = &add(Part::Kind::literal, {}, at_, mode);
    }
    last->text += text_[at_];
    last->end = ++at_;
  }

  void read_next(Mode mode) {
    const char next = text_[at_];
    const bool is_shell = mode == Mode::bare || mode == Mode::double_quotes;
    if (is_at("${{")) {
      const std::size_t end = expression_end(text_, at_);
      add(Part::Kind::expression, trim(without_suffix(text_.substr(at_ + 3, end - at_ - 3), "}}")), end,
          mode);
    } else if (opens_expression(text_, at_)) {
      add_unknown(expression_end(text_, at_), mode);
    } else if (next == '$' && mode != Mode::single_quotes) {
      read_dollar(mode);
    } else if (next == '\\' && is_shell) {
      read_backslash(mode);
    } else if (next == '`' && is_shell) {
      add_unknown(past_quote(at_), mode);
    } else if (mode == Mode::bare && (next == '"' || next == '\'')) {
      read_quoted(next);
    } else if (mode == Mode::bare && (is_at("(") || is_at("<(") || is_at(">("))) {
      add_unknown(past_bracket(text_.find('(', at_)), mode);
    } else if (mode == Mode::bare && is_at_brace_list()) {
      add_unknown(past_bracket(at_), mode);
    } else {
      add_character(mode);
    }
  }

  bool is_at_brace_list() const {
    if (text_[at_] != '{') return false;
    const std::size_t stop = text_.find_first_of("{} \t\n", at_ + 1);
    const std::string_view inside = text_.substr(at_, stop - at_);
    return char_at(stop) == '}' && (contains(inside, ",") || contains(inside, ".."));
  }

  void read_backslash(Mode mode) {
    if (is_at("\\\n")) {
      at_ += 2;
      return;
    }
    const std::string_view escaped = text_.substr(at_ + 1, 1);
    if (!escaped.empty() && (mode == Mode::bare || contains("$`\"\\", escaped))) ++at_;
    add_character(mode);
  }

  void read_quoted(char quote) {
    const Mode mode = quote == '"' ? Mode::double_quotes : Mode::single_quotes;
    if (char_at(++at_) == quote) add(Part::Kind::literal, {}, at_, mode);
    while (at_ < text_.size() && text_[at_] != quote) read_next(mode);
    if (at_ < text_.size()) ++at_;
  }

  void read_dollar(Mode mode) {
    const char next = char_at(at_ + 1);
    const bool is_template = mode == Mode::template_text;
    const std::size_t name_end = past_name(at_ + 1, is_template);
    if (next == '{') {
      read_braced(mode);
    } else if (name_end > at_ + 1) {
      add(Part::Kind::variable, text_.substr(at_ + 1, name_end - at_ - 1), name_end, mode);
    } else if (next == '(' && !is_template) {
      add_unknown(past_bracket(at_ + 1), mode);
    } else if (mode == Mode::bare && (next == '\'' || next == '"')) {
      add_unknown(past_quote(at_ + 1), mode);
    } else {
      if (next == '$') ++at_;
      add_character(mode);
    }
  }

  std::size_t past_name(std::size_t at, bool is_template) const {
    if (at >= text_.size()) return at;
    if (contains("0123456789@*#?$!-", text_.substr(at, 1))) return is_template ? at : at + 1;
    while (is_word_char(char_at(at))) ++at;
    return at;
  }

  void read_braced(Mode mode) {
    const std::size_t end = past_bracket(at_ + 1, mode == Mode::bare);
    const std::size_t name_end = past_name(at_ + 2, mode == Mode::template_text);
    const std::string_view modifier = text_.substr(std::min(name_end, end), char_at(name_end) == ':' ? 2 : 1);
    if (name_end == at_ + 2 || text_[end - 1] != '}' || depth_ >= max_default_depth ||
        !is_one_of(modifier, {"}", ":-", "-", ":=", "=", ":+", "+", ":?", "?"})) {
      add_unknown(end, mode);
      return;
    }
    Part& part = add(Part::Kind::variable, text_.substr(at_ + 2, name_end - at_ - 2), end, mode);
    if (modifier == "}") return;
    part.modifier = modifier;
    WordReader inner(text_.substr(0, end - 1), name_end + modifier.size(), depth_ + 1);
    part.operand = inner.read_word(mode).parts;
    if (mode == Mode::double_quotes) drop_inner_quotes(part.operand);
  }

  /// In `"${X:-"a b"}"` the inner quotes are no part of the default.
  static void drop_inner_quotes(std::vector<Part>& parts) {
    for (Part& part : parts) {
      if (part.kind == Part::Kind::literal) std::erase(part.text, '"');
    }
  }

  std::size_t past_quote(std::size_t at) const {
    const char quote = text_[at++];
    while (at < text_.size() && text_[at] != quote) at += text_[at] == '\\' && quote != '\'' ? 2 : 1;
    return std::min(at + 1, text_.size());
  }

  std::size_t past_bracket(std::size_t at, bool has_quotes = true) const {
    const char open = text_[at];
    const char close = open == '(' ? ')' : '}';
    for (std::size_t depth = 0; at < text_.size();) {
      const char next = text_[at];
      if (next == open) ++depth;
      if (next == close && --depth == 0) return at + 1;
      at = has_quotes && (next == '"' || next == '\'') ? past_quote(at) : at + (next == '\\' ? 2 : 1);
    }
    return text_.size();
  }

  std::string_view text_;
  std::size_t at_;
  std::size_t depth_;
  std::vector<Part> parts_;
};

}  // namespace

std::optional<std::string> Word::literal() const {
  std::string text;
  for (const Part& part : parts) {
    if (part.kind != Part::Kind::literal) return std::nullopt;
    text += part.text;
  }
  return text;
}

std::vector<Word> read_words(std::string_view script, std::size_t begin, std::size_t end) {
  return WordReader(script.substr(0, end), begin).read_words();
}

Word parse_template(std::string_view text) {
  return WordReader(text, 0).read_word(WordReader::Mode::template_text);
}

std::string mask_expressions(std::string_view script) {
  std::string masked(script);
  for (auto at = masked.find('$'); at != std::string::npos; at = masked.find('$', at + 1)) {
    if (!opens_expression(masked, at)) continue;
    const std::size_t length = expression_end(script, at) - at;
    masked.replace(at, length, length, 'x');
    // With a dot it cannot be the name of an assignment.
    masked[at + 1] = '.';
  }
  return masked;
}

}  // namespace seamlint::shell
