#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::migrations {

void bind_migrations(engine::Bindings& bindings);

}  // namespace seamlint::migrations
