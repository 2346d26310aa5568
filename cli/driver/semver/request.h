#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/driver/selection.h"
#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

struct SemverRequest {
  LintChoice lints;
  TreeChoice tree;
  /// A wheel, sdist or crate to check in place of a tree.
  std::filesystem::path archive;

  /// A revision, folder or archive; `published`; or, if empty, each package's latest release tag.
  std::string baseline;
  /// The published release to fetch, if not the last.
  std::string published_version;

  std::vector<std::string> packages;
  std::vector<std::string> excluded_packages;
  /// If empty, those of the settings, or else all.
  std::vector<std::string> languages;
  /// Whether packages outside the path that the user named count too.
  bool is_whole_repository = false;
  /// Stands in for the step between the two versions.
  std::optional<Bump> release_type;
  PackageSettings options;
};

inline constexpr std::string_view published_baseline = "published";

}  // namespace seamlint::driver
