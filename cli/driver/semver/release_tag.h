#pragma once

#include <optional>
#include <string>

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/package.h"

namespace seamlint::driver {

struct ReleaseChoice {
  /// The tree of the latest release.
  const Repo* baseline = nullptr;
  /// That of a tag on the very tree under check, which is never the baseline.
  std::optional<std::string> own_version;
};

/// Picks among a package's tags that `current` descends from. A pre-release counts only if there is no
/// release. `built` is the version of an archive that was built from `current`, if that is under check.
/// Throws `Error`, with what to fetch, if there is none.
ReleaseChoice choose_release(const Repo& current, const Package& package,
                             const std::optional<Version>& built);

}  // namespace seamlint::driver
