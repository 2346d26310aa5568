#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "adapters/core/tree/git_objects.h"

namespace seamlint {

/// What shows that a file has not changed, cut to the widths that the index keeps.
struct FileStamp {
  std::uint64_t modified = 0;
  std::uint64_t changed = 0;
  std::uint32_t inode = 0;
  std::uint32_t size = 0;

  static FileStamp of(const struct stat& status);
  bool operator==(const FileStamp&) const = default;
};

struct IndexEntry {
  TreeEntry entry;
  /// The file as it was when it had the recorded content. Nothing if that proves too little.
  std::optional<FileStamp> stamp;
  /// By `git add -N`: tracked, but no part of the next commit.
  bool is_only_intended = false;
  /// A sparse checkout leaves it out of the work tree.
  bool is_skipped = false;

  const std::string& path() const { return entry.path; }
};

/// Sorted by path. A path with a merge conflict stands once, as our side has it.
using GitIndex = std::vector<IndexEntry>;

struct IndexSource {
  std::filesystem::path file;
  /// Holds the shared part of a split index.
  std::filesystem::path git_directory;
  /// Holds the folders that a sparse index has as one entry.
  const GitObjects& objects;
};

/// The entries below `prefix`, with paths from there. Throws `Error`.
GitIndex read_git_index(const IndexSource& source, std::string_view prefix);

}  // namespace seamlint
