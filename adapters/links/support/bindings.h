#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::support {

void bind_support(engine::Bindings& bindings);

}  // namespace seamlint::support
