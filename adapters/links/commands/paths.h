#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/commands/absence.h"

namespace seamlint::commands {

/// A literal relative path that a step or a command needs, in a checkout of this revision.
struct NeededPath {
  /// See `CiPath.role` in the schema.
  std::string_view role;
  Text text;
  std::string path;
  /// Where the first part of it that is absent is written.
  Span span;
  Truth exists = Truth::unknown;
  /// Whether the directory that it is counted from is in the tree.
  bool base_exists = true;
  bool is_tolerated = false;
  /// It is absent, and a condition has tested for it.
  bool is_guarded = false;
  const Repo* repo = nullptr;
  /// Null outside CI.
  const ci::Step* step = nullptr;
  /// Null for a setting of the step.
  const Command* command = nullptr;

  /// See `absence_of`.
  Fact<Absence> absence() const;
};

/// `leg.get<NeededPaths>()`.
struct NeededPaths {
  explicit NeededPaths(const ci::Leg& leg);

  std::vector<NeededPath> all;
};

/// For the commands of one script that CI does not run.
std::vector<NeededPath> paths_needed_by(std::span<const Command> commands);

}  // namespace seamlint::commands
