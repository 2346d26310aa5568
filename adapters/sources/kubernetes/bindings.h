#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::kubernetes {

void bind_kubernetes(engine::Bindings& bindings);

}  // namespace seamlint::kubernetes
