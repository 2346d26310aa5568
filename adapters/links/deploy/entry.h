#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/links/deploy/module_search.h"

namespace seamlint::deploy {

/// The script or the Python module that a command starts.
struct Entry {
  const Process* process = nullptr;
  /// Where it is named.
  Span span;
  bool is_script = false;
  /// The script's path as written, or the module's dotted name.
  std::string name;
  /// The `app` of `shop.web:app`; empty if there is none.
  std::string attribute;
  /// The server reads a file that may change where it looks.
  bool has_config_file = false;

  /// The paths in the image at which it is sought.
  std::vector<std::string> paths;
  std::optional<ProcessFile> file;
  Truth is_in_image = Truth::unknown;
};

/// What a process runs: `process.get<Program>()`.
struct Program {
  /// Behind an entry script, that of the Python program to which it hands over.
  explicit Program(const Process& process);
  /// That of one of its commands.
  explicit Program(const Run& run) { find_entry(*run.moment.trace->process(), run.command, run.moment); }

  /// Absent if the command starts no `.py` or `.sh` script and no module.
  Fact<Entry> entry;
  /// Set if there is an entry.
  std::optional<ModuleSearch> search;

 private:
  void find_entry(const Process& process, const docker::Command& command, Moment moment);
};

/// Whether the script's file name, or the module's top-level name, is or was tracked in the build's context.
Truth is_first_party(const Entry& entry);
/// Whether something may make it in the context before the build.
bool may_be_generated(const Entry& entry);

}  // namespace seamlint::deploy
