#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/deploy/container.h"
#include "adapters/sources/docker/shell.h"

namespace seamlint::deploy {

/// What starts when a container runs the image of a build.
struct Process {
  /// It has a shipping stage.
  const docker::Build* build = nullptr;
  /// Null for an image on its own.
  const Container* container = nullptr;
  OncePerType facts;

  const docker::Stage& stage() const { return **build->shipping_stage(); }

  /// The `T(process)` of this process, made once.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }
};

/// The command and the variables that a process starts with: `process.get<Launch>()`.
struct Launch {
  explicit Launch(const Process& process);

  /// Unknown unless it is one simple command, behind no wrappers but those that hand it on unchanged.
  Fact<const docker::Command*> command = unknown;
  /// Each simple command that its entry point and its arguments spell, as far as they are known.
  std::vector<const docker::Command*> stated_commands;
  /// Those of the image, then of the container, and then of the command.
  docker::Environment environment;

  /// The entry point and the arguments, as far as they are known.
  std::vector<shell::Text> words;
  /// False if an entry point that is not known comes before them, or arguments after them.
  bool is_known = true;
  /// Its directory and variables. Those are `Container::given` over the `ENV` that can be seen.
  docker::Command start;

 private:
  void prepare_start(const Process& process);
  void add_option_variables(const docker::Command& started);

  docker::VariableStore store_;
  docker::CommandList whole_;
  docker::CommandList of_arguments_;
};

/// The first place in `within` at which `word` is written, or else `within`.
Span place_of_word(Span within, std::string_view word);

}  // namespace seamlint::deploy
