#pragma once

#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/manifest/cargo.h"

namespace seamlint::rust_api {

/// What the `cargo-semver-checks` tables of a package and its workspace set, the package's last. Throws
/// `Error` for a level or an update that does not exist.
std::vector<LintOverride> lint_levels(const manifest::CargoManifest& manifest);

}  // namespace seamlint::rust_api
