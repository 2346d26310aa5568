#pragma once

#include <optional>
#include <span>

#include "cli/driver/report.h"

namespace seamlint::driver {

/// What one package's changes are measured against, beside its two versions.
struct ReleasePolicy {
  std::optional<Bump> release_type;
  Severity fail_on = Severity::error;
  /// Whether an addition fails a patch release. Unless it is stated, an addition is a warning there.
  std::optional<bool> has_strict_additions;
  /// Under either, a deprecated item may break in a minor release, and no other may go.
  bool follows_calendar = false;
  bool removes_after_deprecation = false;
  bool is_baseline_unreleased = false;
  bool has_abi = false;
  /// Whether the user has asked that only a major release may break the ABI.
  bool gates_abi = false;
  /// Whether only a new `SOVERSION` may, and whether there is one.
  bool promises_abi = false;
  bool abi_version_changed = false;
};

/// Works out the bump that `findings` need, which of them are covered and which fail, and the verdict.
void judge(PackageVerdict& package, std::span<Finding* const> findings, const ReleasePolicy& policy);

}  // namespace seamlint::driver
