#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/helm/values/value.h"

// The functions of Go's templates, of Sprig and of Helm.
namespace seamlint::helm {

/// A function refuses its arguments.
struct CallFailure {
  std::string message;
};

/// The patterns that one release has used last.
class RegexCache {
 public:
  const Regex& get(Heap& heap, std::string_view pattern);

 private:
  std::unordered_map<std::string, Regex> compiled_;
};

struct Call {
  Heap& heap;
  RegexCache& patterns;
  /// They fit the function's `parameters`.
  std::span<const Value> arguments;
  /// Whether it stands under an unknown condition, so that what it changes in place becomes unknown.
  bool is_in_doubt = false;

  const Value& operator[](std::size_t index) const { return arguments[index]; }
  const Value& last() const { return arguments.back(); }
  std::string_view chars(std::size_t index) const { return arguments[index].chars(); }
  /// Any value as text.
  const Text& text(std::size_t index) const;
  /// Fails unless it is a list.
  std::span<const Value> items(std::size_t index) const;
  /// A string that is made from the last argument.
  Value made(std::string_view chars) const;
};

struct Function {
  /// What it makes of unknown arguments.
  enum class Doubt : std::uint8_t {
    /// An argument that is unknown, or a string with an unknown part, makes the result unknown.
    spreads,
    /// It takes unknown text like any other, and is called with a mark for an unknown string.
    is_text,
    /// It sees to them itself.
    is_handled,
  };

  std::string_view name;
  /// A letter for each: `s`tring, `i`nt, `b`ool, `m`ap or `a`ny. A final `*` repeats the last, or leaves it
  /// out.
  std::string_view parameters;
  /// Null for one that the evaluator carries out.
  Value (*run)(const Call&) = nullptr;
  Doubt doubt = Doubt::spreads;
};

/// Null for a name that Helm does not know either.
const Function* find_function(std::string_view name);

/// Checks the arguments as Go does, and may put others in their place. Throws `CallFailure`.
void check_arguments(Heap& heap, const Function& function, std::span<Value> arguments);
/// For arguments that are checked.
Value apply(const Function& function, const Call& call);

/// As Sprig makes numbers of anything: what is none gives 0.
std::int64_t to_integer(const Value& value);

std::span<const Function> text_functions();
std::span<const Function> pattern_functions();
std::span<const Function> list_functions();
std::span<const Function> map_functions();
std::span<const Function> number_functions();
std::span<const Function> logic_functions();
std::span<const Function> encoding_functions();

}  // namespace seamlint::helm
