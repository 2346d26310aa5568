#pragma once

#include "cli/driver/product.h"
#include "cli/driver/project.h"

namespace seamlint::driver {

/// Reads each field of the outside adapters on a few vertices, and says which resolve to their declared type.
/// A field that no vertex leads to fails too, since nothing is known about it.
ExitStatus try_outside_adapters(const Project& project);

}  // namespace seamlint::driver
