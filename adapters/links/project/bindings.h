#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::project {

void bind_project_links(engine::Bindings& bindings);

}  // namespace seamlint::project
