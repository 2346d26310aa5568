#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::kubernetes {

void bind_kustomize(engine::Bindings& bindings);

}  // namespace seamlint::kubernetes
