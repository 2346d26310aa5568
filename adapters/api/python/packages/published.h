#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::python_api {

/// Downloads a release through pip, for any platform. Takes wheels only, since pip runs an sdist's build.
const Repo& fetch_published_wheel(const Package& package, const WantedRelease& wanted);

}  // namespace seamlint::python_api
