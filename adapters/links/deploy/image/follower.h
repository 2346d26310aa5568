#pragma once

#include <optional>
#include <string>

#include "adapters/links/deploy/image/trace.h"
#include "adapters/sources/java/project.h"
#include "adapters/sources/manifest/npm.h"

namespace seamlint::deploy {

/// Adds commands to a trace, with what they write and all that they start in turn.
class Follower final : public docker::Shell {
 public:
  Follower(Trace& trace, Run::Phase phase) : Shell(trace.variables), trace_(trace), phase_(phase) {}

 private:
  void on_command(docker::Command command, docker::Command& shell) override;
  void on_inline_script(const docker::Command& command) override;
  void on_variable(const docker::VariableUse& use) override;

  Run& record(docker::Command command);
  bool follow_script(Run& run, docker::Command& shell);
  bool follow_package_script(const Run& run);
  void follow_install(const Run& run);
  bool follow_supervisor(const Run& run);
  bool follow_handover(const Run& run);
  void run_package_scripts(const manifest::NpmPackage& package, std::initializer_list<std::string_view> names,
                           docker::Command start);
  void add_effects(const Run& run);

  Trace& trace_;
  Run::Phase phase_;
};

/// As `shell::script_of`, and also for Bun, Deno, Ruby and PHP.
std::optional<shell::Text> script_word(const docker::Command& command);
/// The operand of `java -jar`, or null.
const shell::Text* jar_word(const docker::Command& command);

/// The project whose archive that is, or null.
const java::Project* started_project(const Run& run);

/// The paths at which the script or program of a command is sought, in order. Empty if it names none.
Partial<std::string> places_of_script(const docker::Command& command, const shell::Text& word);

/// A `package.json` at its place in an image.
struct PlacedPackage {
  const manifest::NpmPackage* package = nullptr;
  std::string directory;
};

/// The one that a command of npm, pnpm, Yarn or Bun works on.
std::optional<PlacedPackage> package_of(const Run& run);

/// The program that a script's first line asks for, such as `bash`; empty if it has no such line.
std::string_view interpreter_of(const File& script);

}  // namespace seamlint::deploy
