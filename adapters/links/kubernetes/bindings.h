#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::kubernetes {

void bind_kubernetes_links(engine::Bindings& bindings);

}  // namespace seamlint::kubernetes
