#pragma once

#include <optional>
#include <string>

#include "cli/driver/semver/package_tags.h"

namespace seamlint::driver {

/// The tag of the very release that is under check, which is never its baseline; or null. `built` is the
/// version of an archive that is checked in place of the package's tree.
const ReleaseTag* own_tag(const PackageTags& tags, const std::optional<Version>& built);

struct ReleaseChoice {
  const ReleaseTag* tag = nullptr;
  /// Such as "the highest release tag below 1.4.0".
  std::string reason;
};

/// Picks the highest release below the version being made, or the one that the tree goes on from. A
/// pre-release counts only if there is no release. Its tag is null if there is none.
ReleaseChoice choose_release(const PackageTags& tags, const std::optional<Version>& making,
                             const ReleaseTag* own);

/// Throws an `Error` that says what to fetch or to set.
[[noreturn]] void fail_without_tag(const PackageTags& tags, bool has_own_tag);

}  // namespace seamlint::driver
