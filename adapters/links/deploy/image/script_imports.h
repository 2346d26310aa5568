#pragma once

#include <vector>

#include "adapters/links/deploy/startup.h"

namespace seamlint::deploy {

/// The relative imports that Node follows as it starts a tracked script of the process, outside functions,
/// branches and `try`.
std::vector<StartupImport> script_imports_of(const Process& process);

}  // namespace seamlint::deploy
