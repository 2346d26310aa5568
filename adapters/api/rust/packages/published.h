#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/releases/release_tags.h"

namespace seamlint::rust_api {

/// Downloads a release through Cargo. Throws `Error` if its dependencies cannot be had.
const Repo& fetch_published_crate(const Package& package, const WantedRelease& wanted);

/// A baseline that `cargo package` made, with the commit that it recorded.
struct PublishedCrate {
  const PackagePair* pair = nullptr;
  std::string commit;
  bool is_dirty = false;
  /// The tags of the current repository that name its version.
  std::vector<const release::VersionTag*> tags;
};

std::optional<PublishedCrate> published_crate(const PackagePair& pair);

}  // namespace seamlint::rust_api
