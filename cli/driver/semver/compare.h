#pragma once

#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "cli/driver/semver/pairing.h"

namespace seamlint::driver {

/// What differs between two versions of a package, before any verdict.
struct ApiChanges {
  std::vector<Finding> findings;
  /// Parts of the API that could not be read.
  std::vector<Remark> unread;
  std::string summary;
  /// Set where only the loaded API states them.
  std::optional<std::string> baseline_version;
  std::optional<std::string> current_version;
  bool has_abi = false;
  bool promises_abi = false;
  bool abi_version_changed = false;

  auto fields() {
    return std::tie(findings, unread, summary, baseline_version, current_version, has_abi, promises_abi,
                    abi_version_changed);
  }
};

struct AllChanges {
  /// In the order of the comparisons.
  std::vector<ApiChanges> packages;
  std::vector<Remark> notices;

  auto fields() { return std::tie(packages, notices); }
};

/// Whether a lint has anything to say about a language.
bool suits(const ActiveLint& lint, const ApiLanguage& language);

/// Loads each pair and runs its lints, or takes the result from the cache.
AllChanges compare_apis(const Project& project, std::span<const Comparison> comparisons,
                        std::span<const ActiveLint> lints, const Repo& current);

}  // namespace seamlint::driver
