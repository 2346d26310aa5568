#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint {

/// A path whose content or kind differs between two trees. One side is null for an addition or a deletion.
struct ChangedFile {
  const File* old_file = nullptr;
  const File* new_file = nullptr;

  const std::string& path() const { return (new_file != nullptr ? new_file : old_file)->path(); }
  /// `added`, `deleted` or `modified`.
  std::string_view status() const;
};

/// Sorted by path. With no `before`, every file is added.
std::vector<ChangedFile> changed_files(const Repo* before, const Repo& after);

}  // namespace seamlint
