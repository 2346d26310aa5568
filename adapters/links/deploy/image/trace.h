#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "adapters/links/deploy/image/contents.h"
#include "adapters/links/deploy/process.h"
#include "adapters/sources/docker/shell.h"

namespace seamlint::deploy {

class Trace;

/// A moment in a `Trace`.
struct Moment {
  const Trace* trace = nullptr;
  std::size_t write_count = 0;
  /// Null once the image is built.
  const docker::Step* step = nullptr;

  Contents contents() const;
};

/// A command that a build or a container runs, also from a tracked script, an npm script or supervisord.
struct Run {
  enum class Phase : std::uint8_t { build, start, check };

  docker::Command command;
  /// As it starts.
  Moment moment;
  Phase phase = Phase::build;
  /// The tracked script that it starts, or null.
  const File* script = nullptr;
  /// Whether the commands behind it come next in the trace.
  bool is_followed = false;
};

std::string_view name_of(Run::Phase phase);

/// A place that names an account: `USER`, `--chown`, Compose's `user`, `gosu` or `su-exec`.
struct UserUse {
  Span span;
  std::string name;
  Moment moment;
  /// It is to own files, and not to run anything.
  bool is_owner = false;
};

/// What one stage does as it is built, or one process as it starts, command by command.
class Trace {
 public:
  static const Trace& of(const docker::Stage& stage) { return stage.get<Trace>(); }
  static const Trace& of(const Process& process) { return process.get<Trace>(); }

  explicit Trace(const docker::Stage& stage);
  explicit Trace(const Process& process);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  const docker::Stage& stage() const { return stage_; }
  /// Null for a stage.
  const Process* process() const { return process_; }
  /// For a message: the container, or else the build.
  const std::string& description() const;

  Moment now(const docker::Step* step = nullptr) const { return {this, writes.size(), step}; }
  /// At its end.
  Contents contents() const { return now().contents(); }
  /// The command that a process ends in, which is mostly its server; null if it is not known.
  const Run* main() const;

  /// Incomplete if something that it starts cannot be read.
  std::deque<Run> runs;
  bool is_complete = true;
  /// From its base on.
  std::vector<Write> writes;
  std::vector<UserUse> users;
  /// Those of its shell commands.
  std::vector<docker::VariableUse> variable_uses;
  docker::VariableStore variables;

 private:
  void add_step(const docker::Step& step);
  void add_user(Span span, std::string_view name, const docker::Step* step);

  const docker::Stage& stage_;
  const Process* process_ = nullptr;
};

/// Bounds the list. Past the bound, anything may be anywhere.
void add_writes(Trace& trace, const std::vector<Write>& writes);

}  // namespace seamlint::deploy
