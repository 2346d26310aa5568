#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::cpp {

void bind_api_items(engine::Bindings& bindings);

}  // namespace seamlint::cpp
