#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::compose {

void bind_compose(engine::Bindings& bindings);

}  // namespace seamlint::compose
