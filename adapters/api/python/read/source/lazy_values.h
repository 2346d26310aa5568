#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "adapters/api/python/read/source/sources.h"

namespace seamlint::python_api {

/// An attribute of a module that is imported by a computed name.
struct LazyTarget {
  /// Absolute.
  std::string module;
  /// Absent for the module itself.
  std::optional<std::string> attribute;
};

/// The values inside one call of a `__getattr__`, as far as literals and the name that is asked for settle
/// them.
class LazyValues {
 public:
  /// `module` is the scope of the module that the function is in.
  LazyValues(std::string_view parameter, const Scope& module) : parameter_(parameter), module_(module) {}

  /// Starts a call.
  void ask_for(std::string_view name);
  void assign(const Expression& target, const Expression& value);
  bool is_local(std::string_view name) const { return locals_.contains(name); }

  /// What was assigned, if the expression is a local name; else the expression.
  const Expression& local_value(const Expression& expression) const;
  bool is_parameter(const Expression& expression) const;
  /// What a literal dictionary holds for the name; else null.
  const Expression* entry_of(const Expression& table) const;
  /// For `import_module(...)` and for `getattr` on that.
  std::optional<LazyTarget> target_of(const Expression& value) const;

 private:
  const Expression* reduced(const Expression& expression, int depth) const;
  std::optional<std::string> text_of(const Expression& written, int depth) const;
  std::optional<std::string> formatted(const Expression& expression, int depth) const;

  std::string_view parameter_;
  const Scope& module_;
  std::string_view name_;
  std::unordered_map<std::string_view, const Expression*> locals_;
  /// The entries of each dictionary that has been looked into.
  mutable std::unordered_map<const Expression*, std::unordered_map<std::string_view, const Expression*>>
      tables_;
};

}  // namespace seamlint::python_api
