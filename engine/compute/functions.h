#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "engine/graph/value.h"
#include "engine/plan/pattern.h"

namespace seamlint::engine {

/// What functions need beside their arguments. For one thread at a time.
struct Workbench {
  Arena& arena;
  std::function<std::string_view()> today;
  std::map<std::string, Pattern, std::less<>> patterns;

  /// Compiles each pattern once.
  const Pattern& pattern(std::string_view written);
};

/// The arguments of a function, none of them null or unknown.
struct Call {
  std::span<const Value> values;
  Workbench& bench;

  std::string_view text(std::size_t index) const { return values[index].as_string(); }
  /// Of an `Int` or a `Float`.
  double number(std::size_t index) const;
  /// A string that outlives the call.
  Value keep(std::string_view result) const { return Value::string(bench.arena.copy(result)); }
};

/// One form of a function or an arithmetic sign. Where an argument is not what it reads, such as a date, it
/// gives unknown.
struct Function {
  enum class Nulls { only_from_null, may_give_null, replaces_null };

  std::string_view name;
  /// Names of types, and `Pattern` for a string that is a regular expression, `List` and `Any`.
  std::array<std::string_view, 3> parameters;
  std::string_view result;
  Value (*call)(const Call&);
  Nulls nulls = Nulls::only_from_null;
};

/// Of several with one name, the first that fits serves.
std::span<const Function> functions();

}  // namespace seamlint::engine
