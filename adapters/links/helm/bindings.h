#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::helm {

void bind_helm(engine::Bindings& bindings);

}  // namespace seamlint::helm
