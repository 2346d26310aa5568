#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::ci {

void bind_ci(engine::Bindings& bindings);

}  // namespace seamlint::ci
