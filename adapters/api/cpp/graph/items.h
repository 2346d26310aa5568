#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::cpp {

void bind_cpp(engine::Bindings& bindings);

}  // namespace seamlint::cpp
