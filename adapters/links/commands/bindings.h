#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::commands {

void bind_commands(engine::Bindings& bindings);

}  // namespace seamlint::commands
