#pragma once

#include <deque>

#include "adapters/sources/docker/build.h"

namespace seamlint::docker {

/// Applies one `ARG` instruction of a build to `environment`.
void declare_arguments(const Build& build, const Instruction& instruction, Environment& environment,
                       VariableStore& store);

/// Runs through each stage of the build's Dockerfile.
std::deque<Stage> evaluate_stages(const Build& build);

}  // namespace seamlint::docker
