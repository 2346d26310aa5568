#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/git/history.h"
#include "adapters/sources/releases/tag_name.h"

namespace seamlint::release {

struct ReleaseLine;

struct VersionTag : TagName {
  const git::Reference* reference = nullptr;
  const ReleaseLine* line = nullptr;
};

/// The version tags that name the package in one directory.
struct ReleaseLine {
  const Repo* repo = nullptr;
  std::string directory;
  /// Highest first, reachable or not.
  std::vector<VersionTag> candidates;

  /// Visits those that the tree's commit reaches, highest first and without `X.Y` aliases, while `visit`
  /// returns true. History is read only that far. False if it passed one whose place in history is unknown.
  bool for_each_tag(const std::function<bool(const VersionTag&)>& visit) const;
};

/// The other tags of its package on its commit.
std::vector<const VersionTag*> tags_on_same_commit(const VersionTag& tag);

/// The directory of the one package whose name, directory name or path `prefix` is.
std::optional<std::string_view> directory_named(const Repo& repo, std::string_view prefix);

/// A tag without a prefix belongs to the root, and any other to the one package whose name, directory name or
/// path the prefix is. Get them with `repo.get<ReleaseLines>()`.
struct ReleaseLines {
  explicit ReleaseLines(const Repo& repo);
  ReleaseLines(const ReleaseLines&) = delete;
  ReleaseLines& operator=(const ReleaseLines&) = delete;

  /// Null if no tag names the directory.
  const ReleaseLine* find(std::string_view directory) const;

  /// By directory. Incomplete in a shallow clone and outside git.
  Partial<ReleaseLine> all;
};

}  // namespace seamlint::release
