#pragma once

#include <vector>

#include "adapters/links/deploy/packages.h"
#include "adapters/sources/docker/build.h"

// The Python projects in the image of a build.
namespace seamlint::deploy {

/// What the build's needed stages install.
const std::vector<Install>& installs_of(const docker::Build& build);

/// Each project once.
std::vector<const manifest::PythonProject*> projects_of(const std::vector<Install>& installs);

/// The installed projects and those that own the entry files of its processes. If there are none, the project
/// to which all Python files of its shipping stage belong.
std::vector<const manifest::PythonProject*> shipped_projects(const docker::Build& build);

}  // namespace seamlint::deploy
