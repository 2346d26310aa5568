#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::runtime {

void bind_runtime(engine::Bindings& bindings);

}  // namespace seamlint::runtime
