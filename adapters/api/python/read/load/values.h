#pragma once

#include "adapters/api/python/read/load/loader.h"

namespace seamlint::python_api {

/// What an assignment binds: what its value names or makes, or else a variable.
const Item* read_assigned(const Definition& definition, const Scope& scope, Loader& loader);

/// Whether the value, or a value of the type, is plainly data that cannot be called.
bool is_plain_data(const Expression& value);
bool is_plain_data_type(const Expression& annotation);

/// Whether an annotation is `qualifier`, with or without arguments, a module or quotes: `ClassVar`, `Final`.
bool has_qualifier(const Expression& annotation, std::string_view qualifier);

}  // namespace seamlint::python_api
