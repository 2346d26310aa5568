#pragma once

#include "adapters/api/python/read/load/loader.h"

namespace seamlint::python_api {

/// Applies the class's decorators, and adds the members that they, or a base such as `NamedTuple`,
/// `TypedDict` or `Enum`, make from its body.
void read_generated_members(ClassDraft& draft, Loader& loader);

/// Sets `__hash__` to `None`, as Python does for a class that compares by value.
void disable_hash(ClassDraft& draft, Span cause, Loader& loader);

}  // namespace seamlint::python_api
