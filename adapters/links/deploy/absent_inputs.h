#pragma once

#include "adapters/links/commands/absence.h"
#include "adapters/sources/docker/build.h"
#include "engine/graph/bindings.h"

namespace seamlint::deploy {

/// The evidence about a path of the tree that a build needs. See `commands::absence_of`.
Fact<commands::Absence> absence_for(const docker::Build& build, std::string_view path);

void bind_absent_inputs(engine::Bindings& bindings);

}  // namespace seamlint::deploy
