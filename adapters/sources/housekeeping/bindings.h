#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::housekeeping {

void bind_housekeeping(engine::Bindings& bindings);

}  // namespace seamlint::housekeeping
