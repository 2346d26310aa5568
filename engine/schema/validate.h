#pragma once

#include <vector>

#include "engine/schema/schema.h"

namespace seamlint::engine {

/// Throws `Error` at the first rule that the type's fields or interfaces break.
void validate_type(const Schema& schema, const Type& type);

/// The types that declare this field of `type` without inheriting it. A valid schema has exactly one.
std::vector<const Type*> origins_of(const Schema& schema, const Type& type, std::string_view field);

}  // namespace seamlint::engine
