#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "adapters/links/commands/task_calls.h"

namespace seamlint::commands {

/// All that one leg runs, directly or through scripts, task runners and hooks.
struct Reach {
  struct Entry {
    const Command* command = nullptr;
    /// The file of the tree that it runs.
    const File* script = nullptr;
    std::vector<TaskCall> calls;
    /// It runs code of this repository that is not followed, or its program is computed.
    bool is_opaque = false;
  };

  Reach() = default;
  Reach(const Reach&) = delete;
  Reach& operator=(const Reach&) = delete;

  /// In the order in which they start.
  std::vector<Entry> entries;
  /// Positions in `entries`.
  std::unordered_map<const Command*, std::size_t> positions;
  /// See `tasks::Plan::environments`.
  std::vector<Text> environments;
  /// The commands that are not written in CI files.
  std::deque<Command> storage;
  /// A limit kept scripts or tasks from being followed.
  bool is_cut_short = false;
  bool is_complete = true;
};

const Reach& reach_of(const ci::Leg& leg);
/// What pre-commit.ci would run.
const Reach& hosted_reach(const Repo& repo);
/// For any command that lives as long as its tree, also one that CI does not run.
const Reach::Entry& entry_of(const Command& command);

}  // namespace seamlint::commands
