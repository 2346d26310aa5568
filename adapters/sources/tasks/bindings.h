#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::tasks {

void bind_tasks(engine::Bindings& bindings);

}  // namespace seamlint::tasks
