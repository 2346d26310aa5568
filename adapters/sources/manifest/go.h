#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

/// A `go.mod`. Its name is the module path, and it has no version.
struct GoModule : Manifest {
  /// The `go` line.
  Fact<StatedVersion> go;
  Fact<StatedVersion> toolchain;
};

/// Null if there is none.
const GoModule* go_module_in(const Repo& repo, std::string_view directory);
/// Those in linted directories, by path.
const std::vector<const GoModule*>& go_modules(const Repo& repo);

}  // namespace seamlint::manifest
