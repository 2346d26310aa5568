#pragma once

#include <optional>
#include <string>

#include "adapters/core/formats/version.h"
#include "engine/lint/finding.h"

// The leftmost number that is not zero is the major one: in 0.y.z, y is major and z minor, and in 0.0.z
// every step is major.
namespace seamlint::driver {

/// Nothing for text that is no version, and for a placeholder that a release job fills in.
std::optional<Version> real_version(const std::optional<std::string>& text);

/// The changes that the step permits. A version that has not risen counts as the next non-breaking release,
/// and a step from a pre-release to the same numbers permits anything.
engine::Bump permitted_bump(const Version& baseline, const Version& current);

/// The lowest release after `baseline` that permits a change of this size.
Version next_version(const Version& baseline, engine::Bump bump);

}  // namespace seamlint::driver
