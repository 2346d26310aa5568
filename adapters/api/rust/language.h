#pragma once

#include <memory>
#include <vector>

#include "adapters/api/rust/packages/features.h"
#include "adapters/api/rust/pair/changes.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/package.h"

namespace seamlint::rust_api {

ApiLanguage rust_language();

struct Comparison {
  /// With the chosen features, and then with the default ones if those differ.
  std::vector<std::unique_ptr<rust::ApiDiff>> diffs;
  std::vector<FeatureChange> features;
  /// Paths that the settings take out of the API.
  std::vector<Glob> excluded;
};

/// Null unless `semver` has loaded the pair. A query alone must not start Cargo, which runs build scripts.
const Comparison* loaded_comparison(const PackagePair& pair);

}  // namespace seamlint::rust_api
