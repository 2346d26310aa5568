#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/api/python/model/pythons.h"
#include "adapters/sources/python/syntax/statement.h"

namespace seamlint::python_api {

using python::Expression;

/// The place after the last statement of a scope.
inline constexpr std::uint32_t scope_end = UINT32_MAX - 1;

/// One statement's effect on one name.
struct Definition {
  enum class Kind : std::uint8_t {
    import,
    function,
    class_type,
    assignment,
    /// `name: int` with no value. It binds nothing, except in a stub.
    declaration,
    /// The target of `for`, `with` or `except`, or a name that a function declares `global`.
    scratch,
    /// `name += value`, `name.method(...)` or `name[key] = value`. It binds nothing.
    change,
  };

  Kind kind = Kind::scratch;
  std::string_view name;
  Span span;
  const python::Statement* statement = nullptr;
  /// What is assigned or added, or the call that changes it. Null if that is not plain to see.
  const Expression* value = nullptr;
  /// Of a `from` import.
  const python::ImportedName* imported = nullptr;

  /// The offsets between which it is in force.
  std::uint32_t from = 0;
  std::uint32_t until = UINT32_MAX;
  /// Where the statement runs, and where nothing replaces it afterwards.
  Pythons runs_on = 0;
  Pythons lasts_on = 0;
  /// Whether another arm might run instead.
  bool is_conditional = false;
  bool is_typing_only = false;

  template <class T>
  const T* as() const {
    return statement != nullptr ? statement->as<T>() : nullptr;
  }
};

using Definitions = std::vector<const Definition*>;

struct StarImport {
  const python::Import* import = nullptr;
  Pythons pythons = 0;
};

/// On which Pythons a test may hold, and on which it may fail.
struct Outcomes {
  Pythons holds = every_python;
  Pythons fails = every_python;
};

struct ModuleSource;

/// The names that the body of a module or class binds.
struct Scope {
  /// Reads `block` as its body, and asks `outcomes_of` about each `if`. That may look at what has been read
  /// so far.
  void read(const python::Block& block, Pythons runs_on,
            const std::function<Outcomes(const Expression&)>& outcomes_of);

  /// All that concern the name, in source order.
  std::span<const Definition> history(std::string_view name) const;
  /// Those that may bind it at run time when the code at `offset` runs.
  Definitions in_force(std::string_view name, std::uint32_t offset = scope_end) const;
  Definitions under_type_checking(std::string_view name) const;
  /// Whether the name's value is changed in place.
  bool is_changed(std::string_view name) const;

  const python::Block* body = nullptr;
  const ModuleSource* module = nullptr;
  /// The module's scope, for a class.
  const Scope* parent = nullptr;
  /// The same module or class in the stub, or in the code.
  const Scope* twin = nullptr;
  bool is_stub = false;
  /// Those on which its body runs.
  Pythons pythons = 0;

  /// In the order of their first mention.
  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, std::vector<Definition>> definitions;
  std::vector<StarImport> stars;
  /// Whether it binds names that no statement shows: through `globals()`, `exec` and the like.
  bool is_dynamic = false;
  bool writes_sys_modules = false;
};

}  // namespace seamlint::python_api
