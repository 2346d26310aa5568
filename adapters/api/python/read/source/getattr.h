#pragma once

#include <vector>

#include "adapters/api/python/read/source/lazy_values.h"

namespace seamlint::python_api {

struct SuppliedName {
  std::string_view name;
  bool warns = false;
  /// What is returned for it, if that is an expression over the module's names; else null.
  const Expression* value = nullptr;
  /// The import inside the function whose name is returned for it; else null.
  const python::Import* import = nullptr;
  const python::ImportedName* imported = nullptr;
  /// What it imports by a computed name, if that is all that it does for this one.
  std::optional<LazyTarget> target;
};

struct SuppliedNames : Partial<SuppliedName> {
  /// The module in which it looks up every other name; else empty.
  std::string forwards_to;
};

/// The names for which the `__getattr__` of a module or class may return. Incomplete if it may do so for
/// names that it does not spell out, or is no plain function. The scope must have one.
SuppliedNames supplied_names(const Scope& scope, Sources& sources);

}  // namespace seamlint::python_api
