#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/manifest/cargo.h"

namespace seamlint::rust_api {

/// Whether a feature's name says that it is not for general use, as `unstable` and `_internal` do.
bool is_unstable_feature(std::string_view name);

/// Which features of a package turn on which.
class FeatureGraph {
 public:
  explicit FeatureGraph(const manifest::CargoManifest& manifest);

  /// Those of `names` that the package has, and all that they turn on.
  std::set<std::string> enabled_by(std::vector<std::string_view> names) const;
  /// Whether the package has it for general use.
  bool is_stable(std::string_view name) const;

 private:
  std::map<std::string_view, const manifest::CargoFeature*> by_name_;
  std::set<std::string_view> optional_dependencies_;
};

/// The features to build with: those that `choice` stands for, and `extra`.
std::set<std::string> chosen_features(const manifest::CargoManifest& manifest, ApiOptions::Features choice,
                                      const std::vector<std::string>& extra);

/// One side of a `FeatureChange`.
struct Feature {
  const manifest::CargoFeature* declared = nullptr;
  bool is_default = false;
  /// The other features that it turns on, directly or not.
  std::vector<std::string> enables;
  std::vector<std::string> defaults;
  const manifest::CargoManifest* manifest = nullptr;

  /// Whether it only turns on others of the package, and no source asks for it.
  bool is_alias() const;
  /// Whether it is asked for, or is written out and turns something on.
  bool has_effect() const;
  /// Whether a source or the build script names it.
  bool is_asked_for() const;
};

struct FeatureChange {
  std::string package;
  std::string name;
  std::optional<Feature> baseline;
  std::optional<Feature> current;
  bool is_unstable = false;
};

/// One for each name that either manifest has.
std::vector<FeatureChange> compare_features(const manifest::CargoManifest& baseline,
                                            const manifest::CargoManifest& current);

}  // namespace seamlint::rust_api
