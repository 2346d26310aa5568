#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::deploy {

void bind_images(engine::Bindings& bindings);

}  // namespace seamlint::deploy
