#pragma once

#include "adapters/sources/docker/environment.h"
#include "engine/graph/bindings.h"

namespace seamlint::docker {

void bind_docker(engine::Bindings& bindings);

/// Resolves an edge `variable(name: String)`.
void add_variables(const Environment& environment, const engine::Arguments& arguments,
                   engine::Neighbors& out);

}  // namespace seamlint::docker
