#pragma once

#include <deque>

#include "adapters/sources/ci/command.h"
#include "adapters/sources/compose/service.h"
#include "adapters/sources/compose/skaffold.h"
#include "adapters/sources/docker/build.h"

// Builds as their sources state them, not yet resolved.
namespace seamlint::deploy {

/// Where the service can also be run without the main Compose file, what differs between the two is unknown.
/// The service must have a `build`.
docker::Build compose_build(const compose::Service& service);
docker::Build skaffold_build(const compose::SkaffoldArtifact& artifact);
void add_ci_builds(const Repo& repo, std::deque<docker::Build>& builds);
/// Adds that of `docker build` or `podman build`, with no source or description. False for any other command.
bool add_build_of_command(const Repo& repo, const ci::Command& command, std::deque<docker::Build>& builds);
/// Those of recipes, scripts, Cloud Build and Bake.
void add_script_builds(const Repo& repo, std::deque<docker::Build>& builds);
std::vector<const File*> cloud_build_files(const Repo& repo);

docker::BuildSetting as_build_setting(const compose::Setting& setting);
/// Sets the context and the Dockerfile of a build, and whether they exist.
void set_paths(docker::Build& build, docker::BuildPath context, docker::BuildPath file);

}  // namespace seamlint::deploy
