#include "adapters/sources/imports/tokens.h"
#include "adapters/sources/imports/written.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

class ScriptScanner {
 public:
  ScriptScanner(const Source& source, std::string_view code, WrittenImports& out)
      : source_(source), tokens_(code, Dialect::javascript), out_(out) {}

  void run() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.kind == Token::Kind::mark) follow_mark(token);
      if (token.kind == Token::Kind::word && !ahead(-1).is_mark(".")) follow_word(token);
    }
  }

 private:
  /// The inside of one pair of brackets.
  struct Frame {
    bool is_guarded = false;
    bool is_in_try = false;
    /// Whether the statement or item so far has an `if`, an arrow or a short circuit.
    bool has_condition = false;
  };

  const Token& ahead(std::ptrdiff_t offset) const { return tokens_[at_ + offset]; }
  bool is_guarded() const { return frames_.back().is_guarded || frames_.back().has_condition; }

  void follow_mark(const Token& token) {
    if (token.opens()) {
      const Token& last = ahead(-1);
      const bool is_value = last.kind == Token::Kind::mark && is_one_of(last.text, {"=", "(", ",", ":", "["});
      const bool is_block = token.text == "{" && !is_value && !last.is_word("default");
      frames_.push_back({is_guarded() || is_block, frames_.back().is_in_try || last.is_word("try")});
    } else if (token.closes()) {
      if (frames_.size() > 1) frames_.pop_back();
      if (token.text == "}" && ahead(1).starts_line && ahead(1).kind == Token::Kind::word)
        frames_.back().has_condition = false;
    } else if (token.text == ";" || token.text == ",") {
      frames_.back().has_condition = false;
    } else if (token.text.size() == 2 || token.text == "?") {
      frames_.back().has_condition = true;
    }
  }

  void follow_word(const Token& token) {
    const std::string_view word = token.text;
    if (word.size() > 7) return;
    if (token.starts_line && is_one_of(word, {"const", "let", "var", "import", "export"}))
      frames_.back().has_condition = false;
    if (word == "if" || word == "else") {
      frames_.back().has_condition = true;
    } else if (word == "require") {
      const bool resolves = ahead(1).is_mark(".") && ahead(2).is_word("resolve");
      read_call(resolves ? 3 : 1, resolves ? Form::dynamic : Form::require);
    } else if (word == "import" && ahead(1).is_mark("(")) {
      read_call(1, Form::dynamic);
    } else if (word == "import" || word == "export") {
      if (token.starts_line || ahead(-1).is_mark(";") || ahead(-1).is_mark("}")) read_statement();
    } else if (word == "declare" && ahead(1).is_word("module") && ahead(2).is_string()) {
      out_.declared_modules.emplace_back(ahead(2).text);
    }
  }

  void add(const Token& string, Form form, bool is_guarded, bool is_type) {
    if (string.text.empty()) return;
    out_.all.push_back({source_.span_of(string.text), std::string(string.text), form, is_guarded,
                        form != Form::statement && frames_.back().is_in_try, is_type});
  }

  void read_call(std::ptrdiff_t open, Form form) {
    if (!ahead(open).is_mark("(") || !ahead(open + 1).is_string()) return;
    if (!ahead(open + 2).is_mark(")") && !ahead(open + 2).is_mark(",")) return;
    const bool is_type =
        ahead(-1).is_word("typeof") || (ahead(-3).is_word("type") && ahead(-4).is_word("import"));
    add(ahead(open + 1), form, form == Form::dynamic || is_guarded(), is_type);
  }

  void read_statement() {
    if (ahead(0).is_word("import") && ahead(1).is_string())
      return add(ahead(1), Form::statement, false, false);
    const bool is_marked = (ahead(1).is_word("type") || ahead(1).is_word("typeof")) &&
                           !ahead(2).is_mark(",") && !(ahead(2).is_word("from") && ahead(3).is_string());
    bool has_value = false;
    bool has_type = false;
    for (std::size_t next = at_ + 1;; ++next) {
      const Token& token = tokens_[next];
      const Token& last = tokens_[next - 1];
      if (token.is_word("from") && tokens_[next + 1].is_string())
        return add(tokens_[next + 1], Form::statement, false, is_marked || (has_type && !has_value));
      const bool is_punctuation =
          token.kind == Token::Kind::mark && is_one_of(token.text, {"{", "}", ",", "*"});
      if (is_punctuation) {
        has_value |= token.text == "*";
        continue;
      }
      if (token.kind != Token::Kind::word || token.text == "import" || token.text == "export") return;
      if (last.kind == Token::Kind::mark || next == at_ + 1)
        (token.text == "type" && tokens_[next + 1].kind == Token::Kind::word ? has_type : has_value) = true;
    }
  }

  const Source& source_;
  const Tokens tokens_;
  WrittenImports& out_;
  std::size_t at_ = 0;
  std::vector<Frame> frames_{1};
};

}  // namespace

WrittenImports scan_script(const Source& source) {
  WrittenImports found;
  for (const std::string_view code : code_of_script(source)) ScriptScanner(source, code, found).run();
  return found;
}

}  // namespace seamlint::imports
