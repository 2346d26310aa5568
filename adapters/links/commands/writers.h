#pragma once

#include <string_view>
#include <vector>

#include "adapters/links/commands/absence.h"

namespace seamlint::commands {

/// The commands that bear on a path which the tree lacks. See `Absence`.
struct Writers {
  std::vector<Sign> writers;
  std::vector<Sign> signs;
  /// False if a limit kept commands from being read.
  bool is_complete = true;
};

/// Among all that a leg runs before a moment, and the artifacts that it starts with.
Writers writers_before(const Moment& moment, std::string_view path);

/// Among the steps of CI, the recipes and the scripts of a tree, in any order. Only a certain write is a
/// writer.
const Writers& writers_anywhere(const Repo& repo, std::string_view path);

/// Whether steps of CI are written in it.
bool is_ci_file(const File& file);

}  // namespace seamlint::commands
