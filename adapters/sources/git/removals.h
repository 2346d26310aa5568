#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/git/commits.h"

// What became of a path that a tree lacks. The search goes back along first parents, through a bounded number
// of commits, and looks into fewer of them the older they are.
namespace seamlint::git {

/// Git once tracked a file or folder, and no longer does.
struct Removal {
  const Repo* repo = nullptr;
  std::string path;
  /// The latest that took it away. Null if that change is not committed yet.
  const Commit* commit = nullptr;

  /// Where it is in `repo` now, after one rename or more.
  const std::optional<std::string>& moved_to() const;
  /// Such as "commit 1a2b3c4d5e moved it to `scripts/start.sh`".
  std::string description() const;

  Once<std::optional<std::string>> destination;
};

/// For a path that `repo` lacks. Absent if git never tracked it, and unknown if it is not in as much of the
/// history as there is or as was read.
Fact<const Removal*> removal_of(const Repo& repo, std::string_view path);

/// Some of the texts that a file has had, the newest first.
std::vector<std::string> past_texts(const File& file);

}  // namespace seamlint::git
