#pragma once

#include <filesystem>

#include "cli/driver/settings/settings.h"
#include "cli/driver/steering_files.h"

// Settings come in layers: the policy, the files that a repository extends, and its own. Both functions throw
// `Error` at the first mistake.
namespace seamlint::driver {

/// From `seamlint.toml`, or else `[tool.seamlint]` of `pyproject.toml`. `policy` may be null.
Settings load_settings(const SteeringFiles& files, const Settings* policy);

/// From a file anywhere. Its `lint_folders` start at the current folder.
Settings load_policy_settings(const std::filesystem::path& file);

}  // namespace seamlint::driver
