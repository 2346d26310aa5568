#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "adapters/core/repo/workspace.h"

namespace seamlint::driver {

/// The files that steer a run: settings, own lints and accepted findings. Paths start at the root.
class SteeringFiles {
 public:
  /// Those on disk, and those that git holds for a sparse checkout or a bare repository.
  explicit SteeringFiles(std::filesystem::path root);
  /// Those of a revision. The disk serves for what git does not keep there: ignored files and submodules.
  SteeringFiles(std::filesystem::path root, const Repo& revision);

  /// Null if there is none. Throws `Error` if it cannot be read.
  std::unique_ptr<const Source> read(const std::string& path) const;
  bool has_folder(const std::string& folder) const;
  /// The paths, from `folder`, of the files at any depth whose names end in `extension`. Sorted.
  std::vector<std::string> below(const std::string& folder, std::string_view extension) const;

 private:
  bool looks_on_disk(const std::string& path) const;

  std::filesystem::path root_;
  std::unique_ptr<const Workspace> workspace_;
  const Repo* stored_ = nullptr;
  bool prefers_disk_ = true;
};

/// Whether `root` is a git repository with no work tree.
bool is_bare_repository(const std::filesystem::path& root);

}  // namespace seamlint::driver
