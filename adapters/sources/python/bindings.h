#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::python {

void bind_python(engine::Bindings& bindings);

}  // namespace seamlint::python
