#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint::git {

/// Tells where the files went that one change took away, as git's rename detection would.
class Moves {
 public:
  /// `added` are the files of `after` that `before` lacks.
  Moves(const Repo& before, const Repo& after, std::vector<const File*> added);
  Moves(const Repo& before, const Repo& after);

  /// The new path of a file or folder that `after` lacks. Nothing if it was deleted.
  std::optional<std::string> destination_of(std::string_view path) const;

 private:
  const File* successor_of(const File& old) const;

  const Repo& before_;
  const Repo& after_;
  std::vector<const File*> added_;
  std::unordered_multimap<std::string_view, const File*> by_name_;
  Once<std::unordered_multimap<ContentId, const File*, ContentIdHash>> by_content_;
};

}  // namespace seamlint::git
