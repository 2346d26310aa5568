#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::mentions {

void bind_mentions(engine::Bindings& bindings);

}  // namespace seamlint::mentions
