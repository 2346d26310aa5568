#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/docker/dockerfile.h"
#include "adapters/sources/docker/environment.h"
#include "adapters/sources/docker/reference.h"
#include "base/once.h"

// The stages of one build, with its arguments applied. A path in an image has the form of a path in a tree:
// no leading `/`, and the root is empty. An unknown working directory is `unknown_text`, so that paths
// relative to it still agree with each other.
namespace seamlint::docker {

struct Build;
struct Stage;
struct Step;

/// One source of a `COPY` or `ADD`, or one mount of a `RUN`.
struct Input {
  enum class Kind : std::uint8_t { context, stage, image, url, heredoc };

  const Step* step = nullptr;
  Kind kind = Kind::context;
  /// Expanded, but not cleaned.
  std::string text;
  /// From the top of the context, stage or image.
  std::string path;
  /// The one that `--from` names, if any.
  const Stage* stage = nullptr;
  std::string destination;
  /// The destination is written as a directory.
  bool is_into_directory = false;
  bool is_mount = false;

  bool is_pattern() const;
  bool is_literal_context_path() const;
};

std::string_view name_of(Input::Kind kind);

/// An instruction in one build.
struct Step {
  const Stage* stage = nullptr;
  const Instruction* instruction = nullptr;
  /// Its position in the stage.
  std::size_t index = 0;
  /// These two are as it begins.
  std::string directory;
  Environment environment;
  /// False if `SHELL` has named something other than a POSIX shell.
  bool has_posix_shell = true;
  std::vector<Input> inputs;
  OncePerType facts;

  /// The `T(step)` of this step, made once.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }
};

/// A `USER` instruction, less its group.
struct User {
  Span span;
  std::string name;
};

/// What an image remembers of its instructions, and hands on to a stage that starts from it.
struct ImageConfig {
  Environment environment;
  std::string directory;
  /// Absent means root.
  Fact<User> user;
  Fact<const Instruction*> entrypoint;
  Fact<const Instruction*> command;
  bool has_posix_shell = true;
  /// Paths that `WORKDIR` has made.
  std::vector<std::string> directories;
};

struct Stage {
  const Build* build = nullptr;
  const StageText* text = nullptr;
  std::size_t index = 0;
  /// The stage that it starts from, in this Dockerfile or in the build of its base image.
  const Stage* parent = nullptr;
  /// The image named where its chain leaves this Dockerfile.
  const ImageReference* base = nullptr;
  /// The image at the very start of its chain.
  const ImageReference* root = nullptr;
  bool has_plain_root = false;
  /// The `ONBUILD` triggers of its parent, and then its own instructions.
  std::deque<Step> steps;
  /// The `ARG`s among them.
  std::vector<Declaration> arguments;
  /// At its end.
  ImageConfig config;
  VariableStore store;
  OncePerType facts;

  /// Itself, and then its ancestors.
  std::vector<const Stage*> chain() const;

  /// The `T(stage)` of this stage, made once.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }
};

/// The path in an image that `written` names from `directory`. As at a real root, `..` stops there.
std::string image_path(std::string_view directory, std::string_view written);

/// A path in an image as a user writes it.
Fact<std::string> absolute_path(std::string_view path);

}  // namespace seamlint::docker
