#pragma once

#include "adapters/api/python/read/load/loader.h"

namespace seamlint::python_api {

/// Whether classes that derive from this one are models of pydantic, SQLModel or msgspec.
bool is_model_base(const Class& type);

/// Adds the fields and the constructor that such a base, or one marked `@dataclass_transform`, makes from the
/// class's body. Does nothing for any other class.
void read_model(ClassDraft& draft, Loader& loader);

}  // namespace seamlint::python_api
