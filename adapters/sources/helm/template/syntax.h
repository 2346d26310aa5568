#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "adapters/sources/helm/functions/function.h"

// Go templates as trees. They lie in a `Heap`, and offsets count bytes of the text that was parsed.
namespace seamlint::helm {

struct Pipeline;
struct Statement;

struct Operand {
  enum class Kind : std::uint8_t { dot, variable, constant, function, pipeline };

  Kind kind = Kind::dot;
  union {
    /// A variable's position among those of its definition. `$` has 0.
    std::size_t slot = 0;
    const Value* constant;
    const Function* function;
    const Pipeline* pipeline;
  };
  /// What follows it, as in `$x.a.b`.
  std::span<const std::string_view> fields;
};

/// A function or method and its arguments, or one value.
using Command = std::span<const Operand>;

struct Pipeline {
  std::span<const Command> commands;
  /// The variables that it sets. A `range` may have two.
  std::span<const std::size_t> slots;
  /// With `=`, and not `:=`.
  bool is_assignment = false;
  /// An assignment to a variable that does not exist fails only when it is run.
  bool lacks_variable = false;
  bool calls_required = false;
};

struct Block {
  const Statement* first = nullptr;
  std::uint32_t count = 0;
  /// From the action that opens it to the one that closes it.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::span<const Statement> statements() const;
};

struct Statement {
  enum class Kind : std::uint8_t { text, action, condition, with, range, call, stop_loop, next_turn };

  Kind kind = Kind::text;
  /// Of the text, or of the opening action with its braces.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// `template "x" .` is the command `include "x" .`.
  const Pipeline* pipeline = nullptr;
  /// The body and the `else` of a condition, `with` or `range`.
  const Block* branches = nullptr;
};

inline std::span<const Statement> Block::statements() const { return {first, count}; }

/// A `define`, or all of a file that lies outside any.
struct Definition {
  std::string_view name;
  const Text* source = nullptr;
  Block body;
  std::size_t slots = 1;

  Span place(std::size_t begin, std::size_t end) const { return source->place(begin, end); }
  /// One that is empty replaces no other.
  bool is_empty() const;
};

struct Template {
  struct Fault {
    Span span;
    std::string message;
  };

  Definition root;
  std::span<const Definition> definitions;
  /// If it does not parse. It is then empty.
  std::optional<Fault> fault;
};

/// `source` must outlive it. Throws `LimitReached`.
Template parse_template(Heap& heap, const Text& source);

}  // namespace seamlint::helm
