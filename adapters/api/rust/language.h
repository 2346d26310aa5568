#pragma once

#include <memory>
#include <vector>

#include "adapters/api/rust/packages/features.h"
#include "adapters/api/rust/pair/dependencies.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/package.h"

namespace seamlint::rust_api {

ApiLanguage rust_language();

/// Features with which the baseline compiles and the current version does not.
struct LostFeatureSet {
  std::string package;
  std::string label;
  Span span;
  /// The compiler's first line.
  std::string error;
};

struct Comparison {
  /// With the chosen features, and then with each further set.
  std::vector<std::unique_ptr<rust::ApiDiff>> diffs;
  std::vector<FeatureChange> features;
  std::vector<LostFeatureSet> lost_sets;
  std::vector<DependencyChange> dependencies;
  /// Paths that the settings take out of the API.
  std::vector<Glob> excluded;
};

/// Null unless `semver` has loaded the pair. A query alone must not start Cargo, which runs build scripts.
const Comparison* loaded_comparison(const PackagePair& pair);

}  // namespace seamlint::rust_api
