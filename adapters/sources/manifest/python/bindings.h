#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::manifest {

/// All of `PythonProject` that `Manifest` lacks, and what it leads to.
void bind_python_projects(engine::Bindings& bindings);

}  // namespace seamlint::manifest
