#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::imports {

void bind_imports(engine::Bindings& bindings);

}  // namespace seamlint::imports
