#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::python_api {

/// Binds the items, names and pairs. The edges that lead to them are a link's.
void bind_api_items(engine::Bindings& bindings);

}  // namespace seamlint::python_api
