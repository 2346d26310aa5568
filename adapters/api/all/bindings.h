#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::api {

/// Binds `schemas/api.graphql`, and the API of each language.
void bind_apis(engine::Bindings& bindings);

}  // namespace seamlint::api
