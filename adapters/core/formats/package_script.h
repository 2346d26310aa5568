#pragma once

#include <optional>

#include "adapters/core/formats/command_line.h"

namespace seamlint::shell {

/// A script of a `package.json` that npm, pnpm, Yarn or Bun is asked to run.
struct PackageScript {
  Text name;
  /// The workspace member that `-w`, `--filter` or `yarn workspace` selects, by name or folder. Unknown for
  /// a pattern, and for several or all members.
  std::optional<Text> member;
  /// Without such a script, the manager runs a dependency's program of that name.
  bool may_be_program = false;
};

/// Nothing for any other program, and for a manager's own commands.
std::optional<PackageScript> package_script_of(const Call& call);

}  // namespace seamlint::shell
