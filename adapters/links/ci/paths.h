#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/ci/words.h"

namespace seamlint::ci_links {

/// A literal relative path that a leg's CI files need, in a checkout of this revision.
struct NeededPath {
  /// `working directory`, `version file`, `requirements file`, `script` or `action`.
  std::string_view role;
  Text text;
  std::string path;
  /// Where the first part of it that is absent is written.
  Span span;
  Truth exists = Truth::unknown;
  /// Whether the directory that it is counted from is in the tree.
  bool base_exists = true;
  bool is_tolerated = false;
  const ci::Step* step = nullptr;
  /// Null for a setting of the step.
  const Command* command = nullptr;
};

/// `leg.get<NeededPaths>()`.
struct NeededPaths {
  explicit NeededPaths(const ci::Leg& leg);

  std::vector<NeededPath> all;
};

/// Whether anything earlier in the leg may have put a file there.
bool may_be_created(const NeededPath& needed);

}  // namespace seamlint::ci_links
