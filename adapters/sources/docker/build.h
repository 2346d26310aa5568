#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/docker/dockerfile.h"
#include "adapters/sources/docker/reference.h"
#include "adapters/sources/docker/stage.h"

namespace seamlint::docker {

/// The context or the Dockerfile that a build names.
struct BuildPath {
  /// Where it is stated, or else where the nearest thing that implies it is.
  Span span;
  /// As stated, or the default that applies.
  std::string text;
  /// Unknown if it is computed, remote or outside the repository.
  Fact<std::string> path = unknown;
  Truth exists = Truth::unknown;
};

struct BuildTarget {
  Span span;
  std::string name;
};

/// A build argument or a named context.
struct BuildSetting {
  Span span;
  std::string name;
  std::string value;
};

/// What one `FROM` starts from in one build.
struct Base {
  /// An earlier stage of the file.
  std::optional<std::size_t> stage;
  /// Otherwise the image, and the build in this repository that makes it, if any.
  ImageReference image;
  const Build* maker = nullptr;
  /// The named context that stands in for the image, if any.
  const BuildSetting* stand_in = nullptr;
};

/// One way in which a Dockerfile is built. Its creator fills it in, calls `resolve`, and then links `bases`.
struct Build {
  const Repo* repo = nullptr;
  /// `compose`, `ci`, `skaffold`, `script`, `cloudbuild`, `bake` or `default`.
  std::string_view source;
  /// For a message, such as "Compose service `api`".
  std::string description;
  Span span;

  BuildPath context;
  BuildPath file;
  bool is_context_guessed = false;
  /// The builder fetches the commit itself, so it sees nothing that the job made, and applies no ignore file.
  bool is_git_context = false;
  /// The job may rewrite the ignore file before it builds, or use another.
  bool is_ignore_file_unknown = false;
  std::optional<BuildTarget> target;
  Partial<BuildSetting> arguments;
  /// `ARG`s that something which cannot be read may set.
  std::vector<std::string> unknown_arguments;
  std::vector<BuildSetting> named_contexts;
  std::vector<ImageReference> images;

  /// Null if it is unknown, missing or not read.
  const Dockerfile* dockerfile = nullptr;
  /// One for each stage of the Dockerfile.
  std::vector<Base> bases;
  /// Absent if the target is no stage.
  Fact<std::size_t> shipping_index = unknown;

  /// Sets the three fields above. The build must not move afterwards.
  void resolve();

  /// These evaluate the Dockerfile, so the `maker`s must be linked by then, and without a cycle.
  Partial<const Stage*> stages() const;
  Fact<const Stage*> shipping_stage() const;
  /// The shipping chain and all that it copies or mounts from, in this Dockerfile and those of its bases.
  std::vector<const Stage*> needed_stages() const;

  /// The value that the build gives to an `ARG` of this name.
  std::optional<std::string> passed_value(std::string_view name) const;
  const Environment& global_arguments() const { return globals_; }
  /// What stands in for an image or a stage of this name, or null.
  const BuildSetting* named_context(std::string_view name) const;

 private:
  const std::deque<Stage>& evaluated() const;
  Base resolve_base(std::size_t index) const;

  VariableStore store_;
  Environment globals_;
  Once<std::deque<Stage>> stages_;
};

}  // namespace seamlint::docker
