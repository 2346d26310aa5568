#pragma once

#include <vector>

#include "adapters/sources/manifest/package/workspace.h"

namespace seamlint::release {

/// Published members of a workspace that are released under one version.
struct ReleaseGroup {
  /// The version that more than half of them have now, or null.
  const manifest::StatedVersion* version() const;

  std::vector<const manifest::Manifest*> members;
};

/// The `fixed` groups of Changesets. Without Changesets, the members that had the version of the tag at the
/// last two releases before the one that most have now; tags are read only where the members' versions
/// differ.
std::vector<ReleaseGroup> release_groups(const manifest::PackageWorkspace& workspace);

}  // namespace seamlint::release
