#pragma once

#include "adapters/core/repo/workspace.h"
#include "adapters/sources/docker/build.h"

// What an `[[images]]` setting says about builds.
namespace seamlint::deploy {

/// Whether the build has the Dockerfile and the target of the setting, and its context if it states one.
bool is_build_of(const docker::Build& build, const ImageSetting& setting);

/// The build that a setting describes, not yet resolved.
docker::Build build_of_setting(const Repo& repo, const ImageSetting& setting);

}  // namespace seamlint::deploy
