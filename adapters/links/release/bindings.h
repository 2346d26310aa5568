#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::release {

void bind_release_links(engine::Bindings& bindings);

}  // namespace seamlint::release
