#include <unordered_set>

#include "adapters/sources/imports/tokens.h"
#include "adapters/sources/imports/written.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

class RustScanner {
 public:
  explicit RustScanner(const Source& source) : source_(source), tokens_(source.text(), Dialect::rust) {}

  WrittenImports run() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.kind == Token::Kind::mark) follow_mark(token);
      if (token.kind == Token::Kind::word) follow_word(token);
    }
    return std::move(out_);
  }

 private:
  /// Inline modules nest no deeper in real code, and each one holds a copy of the path.
  static constexpr std::size_t max_folder_length = 500;

  /// The inside of a pair of braces.
  struct Block {
    std::string folder;
    bool is_guarded = false;
    bool is_use = false;
  };

  const Token& ahead(std::ptrdiff_t offset) const { return tokens_[at_ + offset]; }
  bool is_guarded() const { return blocks_.back().is_guarded || item_.is_guarded || at_ < guarded_until_; }

  void follow_mark(const Token& token) {
    if (token.text == "#" && (ahead(1).is_mark("[") || ahead(2).is_mark("["))) read_attribute();
    if (token.text == "{") {
      const std::string& outer = blocks_.back().folder;
      const bool is_module = ahead(-2).is_word("mod") && outer.size() < max_folder_length;
      blocks_.push_back({is_module ? join_path(outer, ahead(-1).text.substr(0, max_folder_length)) : outer,
                         is_guarded() || ahead(-3).is_word("macro_rules") || ahead(-2).is_mark("!") ||
                             ahead(-2).is_word("quote"),
                         ahead(-1).is_word("use")});
    }
    if (token.text == "}" && blocks_.size() > 1) blocks_.pop_back();
    if (is_one_of(token.text, {"{", "}", ";"})) {
      item_ = {};
      path_ = {};
    }
  }

  void read_attribute() {
    const bool is_inner = ahead(1).is_mark("!");
    const std::size_t open = at_ + (is_inner ? 2 : 1);
    const std::size_t end = tokens_.past_group(open, 200);
    const std::string_view name = tokens_[open + 1].text;
    if (name == "path" && tokens_[open + 3].is_string()) path_ = tokens_[open + 3].text;
    // What depends on a setting may be meant for this repository alone.
    if (name == "cfg_attr") guarded_until_ = end;
    bool is_for_tests = name == "test" || tokens_[open + 3].is_word("test");
    for (std::size_t next = open; name == "cfg" && next < end; ++next)
      is_for_tests |= !tokens_[next].is_mark(",") &&
                      (contains(tokens_[next].text, "test") || contains(tokens_[next].text, "doc"));
    (is_inner ? blocks_.back() : item_).is_guarded |= is_for_tests;
  }

  void follow_word(const Token& token) {
    if (token.text == "mod" && ahead(2).is_mark(";")) {
      const std::string_view name = path_.empty() ? ahead(1).text : path_;
      add(ahead(1), join_path(blocks_.back().folder, name), Form::module);
    } else if (token.text.starts_with("include") && ahead(1).is_mark("!")) {
      const bool is_literal = ahead(3).is_string() && token.text != "include_proto";
      if (is_literal && is_one_of(token.text, {"include", "include_str", "include_bytes"}))
        add(ahead(3), std::string(ahead(3).text), Form::embed);
      out_.has_unseen_code |= !is_literal && !is_one_of(token.text, {"include_str", "include_bytes"});
    } else if (starts_path() && !is_digit(token.text[0]) && seen_.insert(token.text).second) {
      add(token, std::string(token.text), Form::statement);
    }
  }

  bool starts_path() const {
    if (ahead(1).is_mark("::")) return true;
    const Token& last = ahead(ahead(-1).is_mark("::") ? -2 : -1);
    return last.is_word("use") || last.is_word("crate") ||
           (blocks_.back().is_use && last.kind == Token::Kind::mark);
  }

  void add(const Token& token, std::string specifier, Form form) {
    out_.all.push_back({source_.span_of(token.text), std::move(specifier), form, is_guarded()});
  }

  const Source& source_;
  const Tokens tokens_;
  WrittenImports out_;
  std::size_t at_ = 0;
  std::vector<Block> blocks_{1};
  /// What the attributes so far say of the next item.
  Block item_;
  std::string_view path_;
  std::size_t guarded_until_ = 0;
  std::unordered_set<std::string_view> seen_;
};

}  // namespace

WrittenImports scan_rust(const Source& source) { return RustScanner(source).run(); }

}  // namespace seamlint::imports
