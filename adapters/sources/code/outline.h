#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adapters/core/repo/repo.h"

// What one source file asks of the system that it runs on. `code-nodes.tsv` and `code-calls.tsv` describe
// each language.
namespace seamlint::code {

enum class Role : std::uint8_t { read, write, spawn, find, listen };

/// A variable that is read or set, a program that is started or looked up, or a port that is listened on.
struct Use {
  Role role = Role::read;
  Span span;
  /// `unknown_text` if it is computed. For a port, the variable that holds it, if any.
  std::string name;
  /// The port, or the value that stands in for an unset variable, if it is a literal.
  std::string fallback;
  /// The code fails if the variable is unset.
  bool is_required = false;
  /// It fails by returning a Go error, which its callers may handle.
  bool returns_error = false;
  /// Its function, from 1; zero outside any.
  std::uint32_t function = 0;
  /// Its function may run without it.
  bool is_conditional = false;
  /// It stands in a `try`.
  bool is_caught = false;
  /// The position of the function's parameter that stands for `name`.
  std::optional<std::uint32_t> parameter;

  auto fields() {
    return std::tie(role, span, name, fallback, is_required, returns_error, function, is_conditional,
                    is_caught, parameter);
  }
};

/// A string literal, or a parameter of the calling function.
struct Argument {
  std::uint32_t position = 0;
  Span span;
  std::string text;
  std::optional<std::uint32_t> parameter;

  auto fields() { return std::tie(position, span, text, parameter); }
};

/// A call that always runs with its function, or that has an `Argument`.
struct Call {
  /// `a.b.c()` has the qualifier `b` and the name `c`.
  std::string qualifier;
  std::string name;
  std::vector<Argument> arguments;
  std::uint32_t function = 0;
  bool is_conditional = false;
  bool is_caught = false;
  /// An error that it returns ends the program, or is returned in turn.
  bool passes_error = false;

  auto fields() {
    return std::tie(qualifier, name, arguments, function, is_conditional, is_caught, passes_error);
  }
};

struct Outline {
  /// The name of each function, empty for one without. The first stands for the code outside any. Python's
  /// `if __name__ == "__main__"` is the function `__main__`.
  std::vector<std::string> functions;
  std::vector<Use> uses;
  std::vector<Call> calls;
  /// False if part of the file did not parse.
  bool is_complete = true;

  auto fields() { return std::tie(functions, uses, calls, is_complete); }
};

/// `go`, `java`, `javascript` (TypeScript too), `python` or `rust`; empty for any other file.
std::string_view language_of(std::string_view path);

/// Whether the file's bytes hold a word without which it has no direct use in this role.
bool may_use(const File& file, Role role);

/// The file must have a language.
const Outline& outline_of(const File& file);

}  // namespace seamlint::code
