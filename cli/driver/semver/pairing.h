#pragma once

#include <memory>
#include <vector>

#include "cli/driver/semver/request.h"

namespace seamlint::driver {

/// Two versions of a package, and how to judge them.
struct Comparison {
  const ApiLanguage* language = nullptr;
  std::unique_ptr<const PackagePair> pair;
  PackageSettings settings;
  /// Such as "the highest release tag below 1.4.0".
  std::string baseline_reason;
  /// Whether the baseline declares the next major release, which is not out yet.
  bool is_baseline_unreleased = false;
};

struct Pairing {
  /// The one that the request names for all packages, if it does.
  const Repo* baseline = nullptr;
  std::vector<Comparison> comparisons;
  /// Why each of the other packages has nothing to be compared with.
  std::vector<Diagnostic> unpaired;
  /// Packages that are never published, or that the user has excluded.
  std::size_t left_out = 0;
};

/// Finds the packages of `current` that the request asks for, and a baseline for each.
/// Throws `Error` for a baseline that cannot be opened and for a name that no package has.
Pairing pair_packages(const Project& project, const Repo& current, const SemverRequest& request);

}  // namespace seamlint::driver
