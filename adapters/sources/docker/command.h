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

  /// The first operand, such as `install`; empty if there is none.
  std::string subcommand() const;
};

/// Collects simple commands. It sees through `sh -c`, and follows `cd` and assignments.
class CommandList {
 public:
  /// `start` gives the stage, the place, the directory and the variables.
  void add(std::vector<shell::Text> words, const Command& start) { add(std::move(words), start, 0); }
  void add_script(const shell::Text& script, const Command& start) { add_script(script, start, 0); }
  void mark_incomplete() { commands_.complete = false; }

  /// Incomplete if part of a script does not parse.
  const Partial<Command>& commands() const { return commands_; }

 private:
  void add(std::vector<shell::Text> words, Command command, int depth);
  void add_script(const shell::Text& script, const Command& start, int depth);
  void assign(const shell::Command& written, const shell::Scope& scope, Command& state);

  VariableStore store_;
  Partial<Command> commands_;
};

/// The words that a `CMD`, `ENTRYPOINT` or `RUN` starts: its list, or `sh -c` and its text.
std::vector<shell::Text> exec_words(const Instruction& instruction);

/// What a `RUN` runs, also inside `sh -c`; nothing for any other step.
const Partial<Command>& commands_of(const Step& step);

/// Those of all its steps.
Partial<const Command*> commands_of(const Stage& stage);

/// Those of the stages that a build needs.
std::vector<const Command*> needed_commands(const Build& build);

}  // namespace seamlint::docker
