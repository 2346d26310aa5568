#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::rust {

/// Binds the items and changes of `schemas/rust.graphql`.
void bind_rust(engine::Bindings& bindings);

}  // namespace seamlint::rust
