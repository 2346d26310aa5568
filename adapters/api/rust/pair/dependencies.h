#pragma once

#include <string>
#include <vector>

#include "adapters/api/rust/pair/changes.h"
#include "adapters/sources/manifest/cargo.h"

namespace seamlint::rust_api {

/// A package that both versions depend on, with other requirements.
struct DependencyChange {
  std::string name;
  /// Its first entry in the current manifest.
  Span span;
  /// The series of compatible versions that each side asks for, such as `1` or `0.4`. Unknown for a wider
  /// range.
  Fact<std::vector<std::string>> baseline_series;
  Fact<std::vector<std::string>> current_series;
  /// The public items that mention one of its items in both versions, or that are one.
  std::vector<const rust::Change*> users;
};

std::vector<DependencyChange> compare_dependencies(const manifest::CargoManifest& baseline,
                                                   const manifest::CargoManifest& current,
                                                   const rust::ApiDiff& diff);

}  // namespace seamlint::rust_api
