#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::git {

void bind_git(engine::Bindings& bindings);

}  // namespace seamlint::git
