#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::rust {

/// Binds the items and changes of `schemas/rust.graphql`.
void bind_api_items(engine::Bindings& bindings);

}  // namespace seamlint::rust
