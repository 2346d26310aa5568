#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "adapters/links/deploy/image_index.h"
#include "adapters/sources/compose/service.h"
#include "adapters/sources/docker/build.h"

namespace seamlint::deploy {

/// Every image build of one tree, each linked to the builds of its bases: `repo.get<Builds>()`.
class Builds {
 public:
  explicit Builds(const Repo& repo);

  /// Those of CI, scripts, Skaffold and Compose, and then a default one for each Dockerfile that they leave
  /// out.
  const std::deque<docker::Build>& all() const { return builds_; }
  const ImageIndex& images() const { return images_; }
  /// Null if the service has none of its own.
  const docker::Build* of_service(const compose::Service& service) const;
  /// Those that get an argument from the same place, by a matrix, an anchor or a merge.
  Partial<const docker::Build*> given(const docker::BuildSetting& argument) const;

 private:
  void add_stated(const Repo& repo);
  void add_those_of_settings(const Repo& repo);
  void add_defaults(const Repo& repo);
  void link_bases();
  void cut_cycles();

  std::deque<docker::Build> builds_;
  ImageIndex images_;
  std::unordered_map<const compose::Service*, const docker::Build*> by_service_;
  /// By where the argument's text starts in its file.
  std::unordered_map<const char*, std::vector<const docker::Build*>> by_argument_;
};

}  // namespace seamlint::deploy
