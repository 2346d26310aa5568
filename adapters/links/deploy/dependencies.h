#pragma once

#include <string_view>

#include "adapters/sources/docker/build.h"

namespace seamlint::deploy {

/// Whether the build installs, or its manifests ask for, a distribution that is named like this module.
Truth has_dependency(const docker::Build& build, std::string_view top_level);

}  // namespace seamlint::deploy
