#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::python_api {

void bind_python_releases(engine::Bindings& bindings);

}  // namespace seamlint::python_api
