#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::changelog {

void bind_changelog(engine::Bindings& bindings);

}  // namespace seamlint::changelog
