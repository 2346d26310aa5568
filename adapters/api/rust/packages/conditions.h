#pragma once

#include <set>
#include <string>
#include <vector>

#include "adapters/sources/manifest/cargo.h"

namespace seamlint::rust_api {

using FeatureNames = std::set<std::string>;

/// What stands inside `#[cfg(...)]`.
struct Condition {
  enum class Kind : std::uint8_t { feature, all, any, negation, other };

  /// Unknown if it depends on the target.
  Truth holds(const FeatureNames& enabled) const;
  void add_features_to(FeatureNames& names) const;

  Kind kind = Kind::other;
  /// Of the feature or the other option.
  std::string_view name;
  std::vector<Condition> parts;
  Span span;
};

/// The conditions on features that a crate's sources spell out. They only guide the choice of what to build.
struct FeatureConditions {
  explicit FeatureConditions(const manifest::CargoManifest& manifest);

  /// Those of a `compile_error!`.
  std::vector<Condition> refusals;
  /// Those of modules, impls and public items.
  std::vector<Condition> gates;
};

}  // namespace seamlint::rust_api
