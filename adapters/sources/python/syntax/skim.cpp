#include "adapters/sources/python/syntax/skim.h"

#include <algorithm>
#include <array>
#include <utility>

#include "adapters/sources/python/names.h"
#include "adapters/sources/python/syntax/string_scanner.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

/// Python's own limits.
constexpr std::size_t max_indentation = 100;
constexpr std::size_t max_bracket_nesting = 200;

/// The bytes at which a scan of code has to stop.
constexpr std::array<bool, 256> stops_scan = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c : std::string_view("\n\r#\\'\"()[]{}=*")) table[c] = true;
  return table;
}();

constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr char closer_of(char opener) { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }

/// The name that a `def` line defines; empty for any other line.
std::string_view function_name(std::string_view line) {
  if (leading_name(line) == "async") line = trim(line.substr(5));
  return leading_name(line) == "def" ? leading_name(line.substr(3)) : std::string_view();
}

/// Such a line, like `else: pass`, may be what holds a compound statement together.
bool is_one_line_clause(std::string_view line) {
  return is_one_of(leading_name(line),
                   {"if", "elif", "else", "for", "while", "try", "except", "finally", "case", "async"});
}

/// Whether a `[` after this start of a line opens type parameters.
bool precedes_type_parameters(std::string_view start) {
  start = trim(without_prefix(start, "async "));
  const std::string_view keyword = leading_name(start);
  const std::string_view name = trim(start.substr(keyword.size()));
  return is_one_of(keyword, {"def", "class", "type"}) && !name.empty() && leading_name(name) == name;
}

bool ends_with_word(std::string_view text, std::string_view word) {
  return text.ends_with(word) && (text == word || !is_name_byte(text[text.size() - word.size() - 1]));
}

class Skimmer {
 public:
  Skimmer(const Source& source, const BodyFilter& keeps, HeaderFilter keeps_header)
      : source_(source), text_(source.text()), strings_(text_), keeps_(keeps), keeps_header_(keeps_header) {}

  Skimmed run() && {
    while (!out_.problem && enter_line()) {
      if (body_ && indents_.size() <= body_->depth) close_body();
      const Mark line = mark();
      out_.text.append(indents_.size(), ' ');
      copy_line();
      if (out_.problem) {
        rewind(line);
      } else {
        finish_line(line);
      }
    }
    if (opens_block_) fail(text_.size() - 1, "expected an indented block");
    if (body_) close_body();
    return std::move(out_);
  }

 private:
  struct Mark {
    std::size_t text;
    std::size_t runs;
  };

  /// The outermost function that the scan is in.
  struct Body {
    Span name;
    std::size_t depth;
    bool is_method;
    Mark start;
    bool is_kept = false;
    /// Where its line starts, if no more than the name is kept of that and of its decorators.
    std::optional<Mark> bare_header;
  };

  struct Indent {
    std::size_t column;
    bool is_class_body;
  };

  Mark mark() const { return {out_.text.size(), out_.runs.size()}; }

  void rewind(Mark to) {
    out_.text.resize(to.text);
    out_.runs.resize(to.runs);
  }

  void fail(std::size_t at, std::string message) {
    if (!out_.problem) out_.problem = Diagnostic{source_.span(at, at + 1), std::move(message)};
  }

  /// Copies the source from `piece_` to `end`, and goes on at `next`.
  void copy_piece(std::size_t end, std::size_t next) {
    out_.runs.push_back({static_cast<std::uint32_t>(out_.text.size()), static_cast<std::uint32_t>(piece_)});
    out_.text.append(text_, piece_, end - piece_);
    piece_ = at_ = next;
  }

  std::size_t end_of_line(std::size_t from) const {
    return std::find_if(text_.begin() + from, text_.end(), is_line_break) - text_.begin();
  }

  /// Moves to the next line with code and tracks its indentation.
  bool enter_line() {
    for (std::size_t column = 0; at_ < text_.size();) {
      const char c = text_[at_];
      if (c == '#') {
        at_ = end_of_line(at_);
      } else if (is_space(c) || text_.substr(at_, 2) == "\\\n") {
        column = c == ' ' ? column + 1 : c == '\t' ? column + 8 - column % 8 : c == '\\' ? column : 0;
        at_ += c == '\\' ? 2 : 1;
      } else {
        indent_to(column);
        return !out_.problem;
      }
    }
    return false;
  }

  void indent_to(std::size_t column) {
    const auto current = [this] { return indents_.empty() ? 0 : indents_.back().column; };
    if (opens_block_ != (column > current())) {
      fail(at_, opens_block_ ? "expected an indented block" : "unexpected indent");
    } else if (opens_block_) {
      indents_.push_back({column, opens_class_});
      if (indents_.size() > max_indentation) fail(at_, "too many levels of indentation");
    } else {
      while (column < current()) indents_.pop_back();
      if (column != current()) fail(at_, "the indentation matches no outer block");
    }
  }

  void copy_line() {
    // The grammar lacks `lazy`, so the reader of imports looks for it in the source.
    const std::string_view start = text_.substr(at_);
    if (start.starts_with("lazy import ") || start.starts_with("lazy from ")) at_ += start.find(' ') + 1;
    line_ = piece_ = at_;
    is_past_first_bracket_ = false;
    while (!out_.problem) {
      while (at_ < text_.size() && !stops_scan[static_cast<unsigned char>(text_[at_])]) ++at_;
      const char c = at_ < text_.size() ? text_[at_] : '\n';
      if (c == '#') {
        copy_piece(at_, end_of_line(at_));
      } else if (c == '"' || c == '\'') {
        copy_string();
      } else if (c == '\\') {
        continue_line();
      } else if (c == '=') {
        copy_equals();
      } else if (c == '*') {
        copy_star();
      } else if (!is_line_break(c)) {
        track_bracket(c);
      } else if (brackets_.empty()) {
        return copy_piece(at_, at_);
      } else if (at_ == text_.size()) {
        fail(brackets_.back(), fmt::format("`{}` is never closed", text_[brackets_.back()]));
      } else {
        join_line(at_ + 1);
      }
    }
  }

  void continue_line() {
    if (at_ + 1 == text_.size() || !is_line_break(text_[at_ + 1]))
      return fail(at_, "a `\\` must end its line");
    join_line(at_ + 2);
  }

  void join_line(std::size_t next) {
    copy_piece(at_, std::min(text_.find_first_not_of(" \t", next), text_.size()));
    out_.text += ' ';
  }

  void copy_string() {
    const std::size_t end = strings_.end_of(at_);
    if (end == StringScanner::unclosed) return fail(at_, "the string is never closed");
    if (!strings_.has_fields(at_)) copy_piece(at_ + 1, end - 1);
    copy_piece(end, end);
    // Two empty strings side by side would read as a triple quote.
    out_.text += ' ';
  }

  /// Gives the bytes just passed another spelling of the same length, where the grammar lacks theirs.
  void respell(std::string_view spelling) {
    copy_piece(at_, at_);
    out_.text.replace(out_.text.size() - spelling.size(), spelling.size(), spelling);
  }

  /// The default of a type parameter passes for a bound, and a decorator's `:=` for an `or`.
  void copy_equals() {
    ++at_;
    if (brackets_.empty()) {
      if (text_[line_] == '@' && text_.substr(at_ - 2, 3) == ":= ") respell("or");
    } else if (brackets_.size() == 1 && is_in_type_parameters_) {
      respell(":");
    }
  }

  /// In `return *[a], b` the star passes for an operator, and in `{**a for a in b}` two pass for one.
  void copy_star() {
    const std::size_t star = at_++;
    const std::string_view start = trim(text_.substr(line_, star - line_));
    const std::string_view next = text_.substr(at_, 1);
    if (next == "*" && start.ends_with('{') && brackets_.size() <= max_bracket_nesting) {
      if (strings_.leads_to_for(at_)) respell(" ");
    } else if (brackets_.empty() && is_one_of(next, {"(", "[", "{"})) {
      const bool starts_value = start.ends_with('=') || start.ends_with(',') ||
                                ends_with_word(start, "return") || ends_with_word(start, "yield") ||
                                ends_with_word(start, "in");
      if (starts_value) respell("~");
    }
  }

  void track_bracket(char c) {
    if (c == '(' || c == '[' || c == '{') {
      if (brackets_.empty()) {
        is_in_type_parameters_ = !std::exchange(is_past_first_bracket_, true) && c == '[' &&
                                 precedes_type_parameters(text_.substr(line_, at_ - line_));
      }
      brackets_.push_back(at_);
    } else if (!brackets_.empty() && closer_of(text_[brackets_.back()]) == c) {
      brackets_.pop_back();
    } else {
      fail(at_, fmt::format("`{}` matches no open bracket", c));
    }
    ++at_;
  }

  void finish_line(Mark start) {
    const std::string_view line = trim(std::string_view(out_.text).substr(start.text));
    const bool starts_block = std::exchange(opens_block_, line.ends_with(':'));
    if (!body_) {
      const std::string_view function = opens_block_ && keeps_ ? function_name(line) : "";
      const bool is_header = !function.empty() || line.starts_with('@');
      const bool drops_header = is_header && keeps_header_ != nullptr && !keeps_header_(line);
      if (drops_header && function.empty()) return rewind(start);
      opens_class_ = line.starts_with("class ");
      const bool is_decorated = std::exchange(follows_decorator_, line.starts_with('@'));
      if (!function.empty()) open_body(function, drops_header);
      if (drops_header && !is_decorated) body_->bare_header = start;
    } else if (keeps_(text_.substr(body_->name.begin, body_->name.end - body_->name.begin), line)) {
      body_->is_kept = true;
    } else if (!opens_block_ && !is_one_line_clause(line)) {
      const bool returns = leading_name(line) == "return";
      rewind(start);
      if (!returns && !starts_block) return;
      out_.text.append(indents_.size(), ' ').append(returns ? "return" : "pass");
    }
    out_.text += '\n';
  }

  /// `function` is the name in the line that was just copied.
  void open_body(std::string_view function, bool drops_signature) {
    const std::size_t at = function.data() - out_.text.data();
    const std::size_t written_at = out_.source_offset(at);
    const Span name = source_.span(written_at, written_at + function.size());
    if (drops_signature) {
      out_.text.resize(at + function.size());
      while (out_.runs.back().text > out_.text.size()) out_.runs.pop_back();
      out_.text += "():";
    }
    const bool is_method = !indents_.empty() && indents_.back().is_class_body;
    body_ = Body{.name = name, .depth = indents_.size(), .is_method = is_method, .start = mark()};
  }

  void close_body() {
    const Body body = *std::exchange(body_, std::nullopt);
    if (body.is_kept) return;
    if (!body.bare_header || (body.depth > 0 && !body.is_method)) {
      rewind(body.start);
      out_.text += "pass\n";
      return;
    }
    rewind(*body.bare_header);
    if (!body.is_method) out_.bare_functions.push_back({body.name, out_.text.size()});
    if (body.is_method && trim(out_.text).ends_with(':')) out_.text.append(body.depth, ' ') += "pass\n";
  }

  const Source& source_;
  std::string_view text_;
  StringScanner strings_;
  const BodyFilter& keeps_;
  HeaderFilter keeps_header_;
  Skimmed out_;

  std::size_t at_ = 0;
  /// Where the logical line starts, and the part of it that is not copied yet.
  std::size_t line_ = 0;
  std::size_t piece_ = 0;
  std::vector<std::size_t> brackets_;
  bool is_past_first_bracket_ = false;
  /// Of the outermost open bracket.
  bool is_in_type_parameters_ = false;
  std::vector<Indent> indents_;
  bool opens_block_ = false;
  /// Of the last line outside functions that was kept.
  bool opens_class_ = false;
  bool follows_decorator_ = false;
  std::optional<Body> body_;
};

}  // namespace

std::uint32_t Skimmed::source_offset(std::uint32_t offset) const {
  const auto next =
      std::upper_bound(runs.begin(), runs.end(), offset,
                       [](std::uint32_t wanted, const TextRun& run) { return wanted < run.text; });
  return next == runs.begin() ? 0 : (next - 1)->source + (offset - (next - 1)->text);
}

Skimmed skim(const Source& source, const BodyFilter& keeps, HeaderFilter keeps_header) {
  return Skimmer(source, keeps, keeps_header).run();
}

}  // namespace seamlint::python
