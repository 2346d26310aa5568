#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

struct NpmScript {
  std::string name;
  std::string command;
  Span span;
};

/// A `package.json`. `"private": true` makes it unpublished.
struct NpmPackage : Manifest {
  /// `engines.node`.
  Fact<StatedRange> node;
  std::vector<NpmScript> scripts;
};

/// Null if there is none, or it cannot be read.
const NpmPackage* npm_package_in(const Repo& repo, std::string_view directory);
/// Those in linted directories, by path.
const std::vector<const NpmPackage*>& npm_packages(const Repo& repo);

}  // namespace seamlint::manifest
