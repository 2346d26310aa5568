#include "adapters/links/deploy/deployment.h"

#include "adapters/links/deploy/builds.h"
#include "adapters/links/deploy/image_lists.h"
#include "adapters/sources/compose/model.h"

namespace seamlint::deploy {

Deployment::Deployment(const Repo& repo) : containers_(pod_containers(repo)) {
  for (const compose::Service* service : repo.get<compose::Model>().services) {
    containers_.push_back(compose_container(*service));
  }
  const auto& builds = repo.get<Builds>();
  for (Container& container : containers_) {
    if (const docker::Build* own =
            container.service != nullptr ? builds.of_service(*container.service) : nullptr) {
      container.builds = {own};
    } else if (container.image) {
      container.builds = builds.images().builds_of(*container.image);
    }
    if (container.builds.empty() && container.image && container.in_pod != nullptr) {
      if (const auto* replacement = repo.get<ImageLists>().replacement_of(*container.image))
        container.builds = builds.images().builds_of(*replacement);
    }
    for (const docker::Build* build : container.builds) add_process(*build, &container);
  }
  for (const docker::Build& build : builds.all()) {
    if (processes_of(build).empty()) add_process(build, nullptr);
  }
}

void Deployment::add_process(const docker::Build& build, const Container* container) {
  if (!build.shipping_index) return;
  Process& process = processes_.emplace_back();
  process.build = &build;
  process.container = container;
  by_owner_[&build].push_back(&process);
  if (container != nullptr) by_owner_[container].push_back(&process);
}

std::span<const Process* const> Deployment::find(const void* owner) const {
  const auto found = by_owner_.find(owner);
  return found == by_owner_.end() ? std::span<const Process* const>() : found->second;
}

}  // namespace seamlint::deploy
