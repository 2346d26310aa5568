#pragma once

#include <optional>
#include <vector>

#include "adapters/links/commands/words.h"
#include "adapters/sources/tasks/pre_commit.h"

namespace seamlint::commands {

/// The hooks that a call of pre-commit or prek, or their actions, may run. Nothing for any other command.
std::optional<Partial<const tasks::Hook*>> hooks_run_by(const Command& command);

/// The hooks that pre-commit.ci would run, and whether anything shows that it does.
std::vector<const tasks::Hook*> hosted_hooks(const Repo& repo);
bool has_hosted_pre_commit(const Repo& repo);

}  // namespace seamlint::commands
