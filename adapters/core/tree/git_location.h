#pragma once

#include <filesystem>
#include <optional>

namespace seamlint {

/// Where a repository's parts are. All paths are absolute.
struct GitLocation {
  /// The top of the work tree.
  std::filesystem::path top;
  /// The git folder, or a `.git` file that points at it.
  std::filesystem::path git_directory;
  /// Set where git has chosen another index, as it does for a hook.
  std::optional<std::filesystem::path> index_file;
};

/// The repository that holds the canonical path `root`. Git's variables count only if they speak of it.
std::optional<GitLocation> locate_git(const std::filesystem::path& root);

/// Throws `Error` where git would refuse the repository for its "dubious ownership".
void check_owner(const GitLocation& location);

/// Needs no `GitRepository`, and so also serves one that cannot be opened.
bool has_sparse_patterns(const GitLocation& location);

}  // namespace seamlint
