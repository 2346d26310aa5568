#pragma once

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "adapters/links/deploy/container.h"
#include "adapters/links/deploy/process.h"

namespace seamlint::deploy {

/// The containers of one tree, and what runs in them: `repo.get<Deployment>()`.
class Deployment {
 public:
  explicit Deployment(const Repo& repo);

  const std::vector<Container>& containers() const { return containers_; }
  /// One for each container and each of its builds, and one for each build that no container runs.
  const std::deque<Process>& processes() const { return processes_; }

  std::span<const Process* const> processes_of(const docker::Build& build) const { return find(&build); }
  std::span<const Process* const> processes_of(const Container& container) const { return find(&container); }

 private:
  void add_process(const docker::Build& build, const Container* container);
  std::span<const Process* const> find(const void* owner) const;

  std::vector<Container> containers_;
  std::deque<Process> processes_;
  std::unordered_map<const void*, std::vector<const Process*>> by_owner_;
};

}  // namespace seamlint::deploy
