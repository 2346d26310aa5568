#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::deploy {

void bind_deploy(engine::Bindings& bindings);

}  // namespace seamlint::deploy
