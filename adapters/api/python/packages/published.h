#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::python_api {

/// Downloads a release through pip: a wheel for any platform, or else its sdist, of which nothing runs.
const Repo& fetch_published(const Package& package, const WantedRelease& wanted);

}  // namespace seamlint::python_api
