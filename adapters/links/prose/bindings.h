#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::prose {

void bind_prose(engine::Bindings& bindings);

}  // namespace seamlint::prose
