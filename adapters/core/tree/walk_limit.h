#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/core/tree/git_objects.h"

namespace seamlint {

/// Ends a walk through git's folder objects, a few of which can stand for billions of paths.
class WalkLimit {
 public:
  /// `tops` are the folders at which the walk starts.
  WalkLimit(const GitObjects& objects, std::vector<ContentId> tops)
      : objects_(objects), tops_(std::move(tops)) {}

  /// Call it for each folder, from any thread. Throws `ReadError` for a path that no checkout could hold, and
  /// `Error` if the whole walk would be too long.
  void enter(std::string_view directory, const GitFolder& items) const;

 private:
  const GitObjects& objects_;
  std::vector<ContentId> tops_;
  mutable std::atomic<std::size_t> walked_ = 0;
  mutable std::atomic<bool> is_refused_ = false;
};

}  // namespace seamlint
