#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/repo/entry_points.h"
#include "adapters/links/mentions/lost_paths.h"

namespace seamlint::mentions {

/// A word of a text file that named a path in the baseline, which is now lost.
struct Mention {
  const LostPaths* lost = nullptr;
  Span span;
  /// The word as a relative path, without a computed start or a `/` at its end.
  std::string_view written;
  std::string_view path;
  /// A value of `PathBase` in the schema, in lower case.
  std::string_view base;

  std::string_view line() const;
  /// Whether a path of the tree still ends as the word does.
  bool has_namesake() const;
};

/// In the files that are linted, by path. No file is read unless the change lost a path.
const std::vector<Mention>& mentions_of_lost_paths(const Diff& diff);

}  // namespace seamlint::mentions
