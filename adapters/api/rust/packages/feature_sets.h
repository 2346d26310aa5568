#pragma once

#include <string>
#include <vector>

#include "adapters/api/rust/packages/conditions.h"

namespace seamlint::rust_api {

/// Features with which both versions are built. Each version takes those of the names that it has.
struct FeatureSet {
  FeatureNames names;
  /// "its default features", "no features" or "the features `a`, `b`".
  std::string label;
  /// The `compile_error!` with which only the current version refuses it.
  Span refusal;
};

struct FeaturePlan {
  /// The first is every stable feature, as far as they go together. The others show what that one hides.
  std::vector<FeatureSet> sets;
  /// How many more would show something.
  std::size_t left_out = 0;
};

/// `wanted` are features that the first set must have.
FeaturePlan plan_feature_sets(const manifest::CargoManifest& baseline, const manifest::CargoManifest& current,
                              const std::vector<std::string>& wanted);

}  // namespace seamlint::rust_api
