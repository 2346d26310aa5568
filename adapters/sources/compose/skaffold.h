#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/compose/service.h"

namespace seamlint::compose {

/// An artifact that Skaffold builds from a Dockerfile.
struct SkaffoldArtifact {
  Text image;
  /// The profile that declares or patches it, if any.
  std::string profile;
  BuildSection build;
  /// The build arguments that Skaffold fills in, such as with the images of other artifacts.
  std::vector<std::string> filled_arguments;
};

/// Those of one tree: `repo.get<compose::Skaffold>()`.
struct Skaffold {
  explicit Skaffold(const Repo& repo);

  std::vector<SkaffoldArtifact> artifacts;
  /// The words of the commands that run before a build.
  std::vector<std::string> hook_words;

 private:
  void add_artifact(const Node& node, std::string_view profile);
  void add_profile(const Node& profile, const Node& root);
  void add_hooks(const Node& owner);
};

}  // namespace seamlint::compose
