#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/doubt.h"
#include "base/source.h"

// Shell scripts as flat lists of simple commands. Offsets count bytes of the text that was parsed.
namespace seamlint::shell {

struct Part {
  enum class Kind : std::uint8_t {
    literal,
    /// `$X` or `${X}`, with `text` as the name. Also `$1` and `$@`.
    variable,
    /// GitHub's `${{ matrix.os }}`, with `text` as what is inside, trimmed.
    expression,
    /// `$(...)`, arithmetic, `${X%.*}`, `{a,b}` and the like.
    unknown,
  };

  Kind kind = Kind::literal;
  std::string text;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool is_quoted = false;
  /// Of a variable: `:-`, `+`, `?` and the like, or in a Dockerfile also `#`, `%` or `/`, and the word after
  /// it.
  std::string modifier;
  std::vector<Part> operand;

  auto fields() { return std::tie(kind, text, begin, end, is_quoted, modifier, operand); }
};

/// A word with its quotes and escapes removed.
struct Word {
  std::vector<Part> parts;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// Its text, if all its parts are literal.
  std::optional<std::string> literal() const;

  auto fields() { return std::tie(parts, begin, end); }
};

struct Assignment {
  std::string name;
  Word value;

  auto fields() { return std::tie(name, value); }
};

struct Redirect {
  /// `>`, `>>`, `<` and so on, without a descriptor.
  std::string operation;
  Word target;

  auto fields() { return std::tie(operation, target); }
};

struct Command {
  /// Empty for bare assignments, which then last; the variable of a `for` loop is one, with an unknown value.
  std::vector<Word> words;
  /// Those before the command. For `export`, `local` and their kin, which are then the only word, the
  /// operands.
  std::vector<Assignment> assignments;
  std::vector<Redirect> redirects;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// It may not run: in a branch or loop, after `||`, or after a test and `&&`.
  bool is_conditional = false;
  /// The script is ready for it to fail: beside `||`, after `!`, or as the condition of `if` or `while`.
  bool is_tolerated = false;
  /// The function whose body holds it.
  std::string function;
  /// A `cd` or an assignment here holds for the commands below this index, where its subshell ends.
  std::uint32_t scope_end = 0;

  auto fields() {
    return std::tie(words, assignments, redirects, begin, end, is_conditional, is_tolerated, function,
                    scope_end);
  }
};

struct Script {
  /// In the order in which they start, so those inside `$(...)` come before the command that holds them.
  /// A `[ ... ]` test is a command too. Comments and here-documents hold none.
  std::vector<Command> commands;
  /// Where the first piece that did not parse begins. Commands may then be missing.
  std::optional<std::uint32_t> error;
  /// It has too many errors to be read, and stands as one unknown command.
  bool is_garbled = false;

  auto fields() { return std::tie(commands, error, is_garbled); }
};

Script parse_script(std::string_view text);

/// A text in which only `$` is special, such as a YAML value with `${X:-default}` or `${{ matrix.os }}`.
/// `$$` stands for `$`, as in Compose and GitLab.
Word parse_template(std::string_view text);

/// An expanded word that remembers where each piece of it comes from.
struct Text {
  /// Stands in `value` for each piece that is unknown.
  static constexpr char unknown_mark = '\x1a';

  struct Piece {
    /// Where it ends in `value`. It begins where the one before it ends.
    std::uint32_t end = 0;
    Span origin;
  };

  std::string value;
  std::vector<Piece> pieces;
  /// The whole word, where it is used.
  Span written;

  static Text of(std::string_view value, Span origin = {});
  static Text unknown_at(Span origin = {});

  bool is_known() const { return value.find(unknown_mark) == std::string::npos; }
  /// `value` with `marker` for each unknown piece.
  std::string render(std::string_view marker) const;
  /// Where the byte at `offset` is written, such as a matrix entry, up to the end of its piece.
  Span origin(std::size_t offset = 0) const;
  Text substr(std::size_t begin, std::size_t count = std::string::npos) const;
  void append(const Text& other);
};

/// What an expansion needs from its caller. Either function may be empty.
struct Scope {
  /// The value of a variable or an expression. Absent means known to be unset: the default applies, if any.
  std::function<Fact<Text>(const Part&)> lookup;
  /// The place of a byte range of the parsed text; `Node::span_of` serves.
  std::function<Span(std::size_t, std::size_t)> locate;
};

/// One word, never split: the value of an assignment, a redirect's target or a template.
Text expand(const Word& word, const Scope& scope);
/// A command's arguments. Values outside quotes split at white space, and vanish when empty.
std::vector<Text> expand(const std::vector<Word>& words, const Scope& scope);

}  // namespace seamlint::shell
