#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "adapters/core/formats/command_line.h"
#include "adapters/sources/ci/directory.h"
#include "adapters/sources/ci/variables.h"

namespace seamlint::ci {

struct Leg;
struct Step;

/// Why a failure may prove nothing.
struct Tolerance {
  /// It does not fail the pipeline.
  bool may_fail = false;
  /// It stands under a condition on the matrix row or the inputs, whether or not that holds here.
  bool is_selective = false;
  /// The step may be skipped for this matrix row or these inputs.
  bool may_be_skipped = false;

  explicit operator bool() const { return may_fail || is_selective || may_be_skipped; }
  void add(Tolerance other) {
    may_fail |= other.may_fail;
    is_selective |= other.is_selective;
    may_be_skipped |= other.may_be_skipped;
  }
};

/// What a command inherits from the commands, steps and jobs around it.
struct Context {
  /// Null outside any job.
  const Step* step = nullptr;
  Directory directory;
  Environment variables;
  Tolerance tolerance;
  /// It stands in a branch, loop or function of a script.
  bool is_conditional = false;
  /// That branch may be taken in some legs only.
  bool is_in_selective_branch = false;
};

/// One thing that CI runs, with its variables expanded and its wrappers peeled.
struct Command : shell::Invocation {
  enum class Kind : std::uint8_t { shell, action, hook };

  /// For an action or a hook, `program` is its name.
  Kind kind = Kind::shell;
  /// `directory` has followed `make -C`, `npm --prefix`, and the `--directory` and `--project` of uv.
  Context context;
  /// The shell's own directory, before those options.
  Directory shell_directory;
  /// `arguments`, as options and operands.
  shell::CommandLine line;
  /// As written, with the wrappers.
  std::vector<Text> words;
  /// The targets of its redirections that write.
  std::vector<Text> redirects;
  /// The command that starts the script or task in which it is written. Null in a CI file.
  const Command* caller = nullptr;

  /// Null outside any job.
  const Leg* leg() const;
  /// Whether it runs whenever its script does, and fails the script if it fails.
  bool is_certain() const { return !context.is_conditional && !context.tolerance; }
  /// Where its first word is written.
  Span span() const;
  /// The first operand, such as `install`; empty if there is none.
  std::string_view subcommand() const;
};

std::string_view name_of(Command::Kind kind);

/// The command that these words make. There must be at least one.
Command make_command(std::vector<Text> words, Context context);

/// The command that stands for an action or a hook.
Command named_command(Command::Kind kind, const Text& name, Context context);

}  // namespace seamlint::ci
