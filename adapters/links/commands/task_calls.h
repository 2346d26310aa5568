#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/commands/words.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::tasks {
struct ToxConfig;
}

namespace seamlint::commands {

/// A task that a command asks for by name.
struct TaskCall {
  std::string_view runner;
  Text name;
  /// Incomplete if the task file is not in the tree, or may define more than can be read.
  Partial<const tasks::Task*> definitions{.complete = false};
  /// See `tasks::Makefile::is_file`.
  Truth is_file = Truth::no;
  const tasks::ToxConfig* tox = nullptr;
};

/// What a call of make, tox, nox, npm or their kin comes to.
struct TaskRun {
  /// The task file, if there are calls.
  const File* file = nullptr;
  std::vector<TaskCall> calls;
  tasks::Plan plan{.is_complete = false};
  /// Where its recipes start.
  ci::Directory directory;
  std::vector<ci::Variable> variables;
};

/// Nothing for any other program. Where the command's directory is unknown, the plan is that of the root's
/// task file, which is likely the one meant, and there are no calls.
std::optional<TaskRun> read_task_run(const Command& command);

}  // namespace seamlint::commands
