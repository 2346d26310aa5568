#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::ci_links {

void bind_ci_links(engine::Bindings& bindings);

}  // namespace seamlint::ci_links
