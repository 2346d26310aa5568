#pragma once

#include <vector>

#include "adapters/api/python/read/source/sources.h"

namespace seamlint::python_api {

struct SuppliedName {
  std::string_view name;
  bool warns = false;
  /// What is returned for it, if that is an expression over the module's names; else null.
  const Expression* value = nullptr;
  /// The import inside the function whose name is returned for it; else null.
  const python::Import* import = nullptr;
  const python::ImportedName* imported = nullptr;
};

/// The names for which the `__getattr__` of a module or class may return. Incomplete if it may do so for
/// names that it does not spell out, or is no plain function. The scope must have one.
Partial<SuppliedName> supplied_names(const Scope& scope, Sources& sources);

}  // namespace seamlint::python_api
