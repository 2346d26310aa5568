#pragma once

#include "cli/driver/semver/request.h"

namespace seamlint::driver {

/// Compares each package's API with its baseline. Throws `Error` if nothing could be compared.
Report semver(const Project& project, const SemverRequest& request);

}  // namespace seamlint::driver
