#pragma once

#include <string>
#include <utility>
#include <vector>

#include "adapters/core/formats/command_line.h"
#include "adapters/sources/docker/stage.h"

namespace seamlint::docker {

/// A simple command in an image, with its variables expanded and its wrappers peeled.
struct Command : shell::Invocation {
  const Stage* stage = nullptr;
  /// Null for what a container runs.
  const Step* step = nullptr;
  Span span;
  /// All its words, joined by spaces.
  std::string text;
  std::string directory;
  Environment variables;
  /// It stands in a branch, loop or function of its script.
  bool is_conditional = false;
  /// Its script is ready for it to fail.
  bool is_tolerated = false;
  /// The targets of its redirects.
  std::vector<shell::Text> inputs;
  std::vector<shell::Text> outputs;

  bool is_certain() const { return !is_conditional && !is_tolerated; }
  /// What a command that it starts inherits.
  Command started() const;
  /// The first operand, such as `install`; empty if there is none.
  std::string subcommand() const;
};

/// The words that a `CMD`, `ENTRYPOINT` or `RUN` starts: its list, or `sh -c` and its text.
std::vector<shell::Text> exec_words(const Instruction& instruction);

/// The same for a `HEALTHCHECK`. Empty for `NONE`.
std::vector<shell::Text> health_check_words(const Instruction& instruction);

/// What a `RUN` runs, also inside `sh -c`; nothing for any other step.
const Partial<Command>& commands_of(const Step& step);

/// Those of all its steps.
Partial<const Command*> commands_of(const Stage& stage);

/// Those of the stages that a build needs.
std::vector<const Command*> needed_commands(const Build& build);

}  // namespace seamlint::docker
