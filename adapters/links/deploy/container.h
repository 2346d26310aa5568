#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/compose/service.h"
#include "adapters/sources/docker/build.h"

namespace seamlint::kubernetes {
struct Container;
}

namespace seamlint::deploy {

/// A port of a container at which something expects an answer.
struct PortUse {
  /// `probe`, `service` or `published`.
  std::string_view kind;
  /// Where the number is written.
  Span span;
  /// Several for a range.
  Fact<std::vector<std::int64_t>> numbers = unknown;
};

/// A path that holds something else at run time than it does in the image.
struct Mount {
  std::string target;
  /// The tracked file or folder that is bound there.
  std::optional<std::string> source;
};

/// A Compose service or a container of a pod template, in the terms that both share.
struct Container {
  /// One of these two is set.
  const compose::Service* service = nullptr;
  const kubernetes::Container* in_pod = nullptr;

  Span span;
  std::string name;
  /// `Deployment/api`, or `compose/api`.
  std::string workload;
  std::optional<docker::ImageReference> image;
  /// Its own, or else those of its image.
  std::vector<const docker::Build*> builds;

  /// What replaces the image's `ENTRYPOINT` and `CMD`, and what replaces just `CMD`.
  Fact<std::vector<shell::Text>> entrypoint;
  Fact<std::vector<shell::Text>> arguments;
  /// Empty for the image's own.
  std::string working_directory;
  /// Later ones win. One with an unknown name stands for any.
  std::vector<docker::Variable> variables;
  /// All that it may be given: as `variables`, with the twin of each untracked env file standing in, and with
  /// what other Compose files or a webhook may add.
  std::vector<docker::Variable> given;
  std::optional<shell::Text> user;
  /// The words of its health check, or of each probe that runs a command.
  std::vector<std::vector<shell::Text>> checks;
  /// The `HEALTHCHECK` of its image is not run.
  bool replaces_health_check = false;
  std::vector<Mount> mounts;
  Partial<PortUse> port_uses;
};

/// These leave `builds` empty.
Container compose_container(const compose::Service& service);
std::vector<Container> pod_containers(const Repo& repo);

}  // namespace seamlint::deploy
