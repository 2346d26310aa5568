#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/commands/task_calls.h"
#include "adapters/links/commands/words.h"

namespace seamlint::tasks {
struct Makefile;
struct MakeRule;
}  // namespace seamlint::tasks

namespace seamlint::commands {

/// A recipe, a package script or a shell script, as if it were run on its own.
struct Script {
  enum class Kind : std::uint8_t { make, just, npm, shell };

  Kind kind = Kind::shell;
  /// Of its target, its key or its file.
  std::string name;
  Span span;
  /// Those that are written in it, without what they call. A shell script starts in the root or in its own
  /// folder: see `ci::Directory::candidates`.
  Partial<Command> commands;
  /// Null unless it is a rule.
  const tasks::Makefile* makefile = nullptr;
  const tasks::MakeRule* rule = nullptr;

  /// Those of its rule that hold no variable or pattern.
  std::vector<TaskCall> prerequisites() const;
};

std::string_view name_of(Script::Kind kind);

/// The Makefiles, justfiles, `package.json` files and shell scripts that are linted, sorted by path.
std::span<const File* const> script_files(const Repo& repo);

/// The scripts of one of those, with those of the files that it includes. They are read on first use.
const std::vector<Script>& scripts_in(const File& file);

/// The kind of the scripts in one of those files.
Script::Kind script_kind_of(const File& file);

/// Whether its suffix or its `#!` line says so.
bool is_shell_script(const File& file);

}  // namespace seamlint::commands
