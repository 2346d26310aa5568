#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "adapters/core/repo/workspace.h"
#include "base/disk.h"

namespace seamlint::rust_api {

/// The folder in which Cargo builds for one workspace, held by one run at a time. It is kept in the cache, or
/// is temporary if there is none.
class BuildArea {
 public:
  /// Builds that differ in `key` share nothing.
  BuildArea(const Workspace& workspace, std::string_view key);
  ~BuildArea();
  BuildArea(const BuildArea&) = delete;
  BuildArea& operator=(const BuildArea&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::optional<TemporaryFolder> temporary_;
  std::filesystem::path path_;
  int lock_ = -1;
};

/// Copies a target directory with its times, by which Cargo tells what is fresh.
void copy_target_directory(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace seamlint::rust_api
