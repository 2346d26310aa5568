#pragma once

#include <string_view>

#include "adapters/api/python/read/source/sources.h"

namespace seamlint::python_api {

/// Whether a name may be public in a module without `__all__`.
bool has_public_spelling(std::string_view name);

/// Whether the statements that bind a name offer it to users: a definition or a re-export, rather than an
/// import for the module's own use, a logger or a loop variable.
bool is_exported(const Definitions& definitions, const ModuleSource& module);
bool is_exported(std::string_view name, const ModuleSource& module);

}  // namespace seamlint::python_api
