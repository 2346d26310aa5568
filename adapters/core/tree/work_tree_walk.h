#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "adapters/core/tree/git_index.h"
#include "adapters/core/tree/ignore_rules.h"
#include "base/descriptor.h"

namespace seamlint {

struct WalkSettings {
  /// Sorted by path.
  std::span<const IndexEntry> tracked;
  /// The root's path from the folder that `outer_rules` start at.
  std::string prefix;
  const IgnoreRules* outer_rules = nullptr;
  /// If so, a folder with a repository of its own counts as a submodule.
  bool is_in_git = false;
  /// Whether the file system has these, by git's settings. If not, the index knows better.
  bool has_executable_bits = true;
  bool has_symlinks = true;
};

struct DiskFile {
  FileStamp stamp;
  /// The stamp has only the lower half.
  std::uint64_t size = 0;
};

struct FoundFile {
  TreeEntry entry;
  std::optional<DiskFile> on_disk;
};

struct Walk {
  /// Sorted by path.
  std::vector<FoundFile> files;
  std::map<std::string, std::string> unlisted;
};

/// Lists the folders of each depth side by side. It enters no ignored folder unless that holds tracked files.
Walk walk_work_tree(const Descriptor& root, const WalkSettings& settings);

/// The bytes of a regular file, which is opened through no symlink of its own name. Throws `ReadError`,
/// also if it no longer has the `expected` stamp.
std::string read_regular_file(int folder, const char* path, const std::optional<FileStamp>& expected = {});

}  // namespace seamlint
