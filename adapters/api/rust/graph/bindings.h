#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::rust_api {

/// Binds `schemas/links-rust.graphql`.
void bind_rust_api(engine::Bindings& bindings);

}  // namespace seamlint::rust_api
