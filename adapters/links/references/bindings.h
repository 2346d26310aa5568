#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::references {

void bind_references(engine::Bindings& bindings);

}  // namespace seamlint::references
