#pragma once

#include <filesystem>
#include <optional>

#include "adapters/core/repo/repo.h"
#include "base/disk.h"

namespace seamlint {

/// A tree's files on disk: its own folder if it has one, else a temporary copy.
class TreeCopy {
 public:
  explicit TreeCopy(const Repo& repo);

  const std::filesystem::path& path() const { return path_; }

 private:
  std::optional<TemporaryFolder> folder_;
  std::filesystem::path path_;
};

}  // namespace seamlint
