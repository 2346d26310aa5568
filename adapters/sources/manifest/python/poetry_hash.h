#pragma once

#include <string>
#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

/// The `content-hash` that each generation of Poetry computes for the project: 1, 2.0 and 2.3.
std::vector<std::string> poetry_hashes(const PythonProject& project);

}  // namespace seamlint::manifest
