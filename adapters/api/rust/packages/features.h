#pragma once

#include <set>
#include <string>
#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/manifest/cargo.h"

namespace seamlint::rust_api {

/// Whether a feature's name says that it is not for general use, as `unstable` and `_internal` do.
bool is_unstable_feature(std::string_view name);

/// The features to build with: those that `choice` stands for, and `extra`.
std::set<std::string> chosen_features(const manifest::CargoManifest& manifest, ApiOptions::Features choice,
                                      const std::vector<std::string>& extra);

/// One side of a `FeatureChange`.
struct Feature {
  const manifest::CargoFeature* declared = nullptr;
  bool is_default = false;
  /// The other features that it turns on, directly or not.
  std::vector<std::string> enables;
};

struct FeatureChange {
  std::string package;
  std::string name;
  std::optional<Feature> baseline;
  std::optional<Feature> current;
};

/// One for each name that either manifest has.
std::vector<FeatureChange> compare_features(const manifest::CargoManifest& baseline,
                                            const manifest::CargoManifest& current);

}  // namespace seamlint::rust_api
