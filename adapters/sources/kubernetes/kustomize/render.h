#pragma once

#include <unordered_map>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/kustomizations.h"
#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// Does what `kustomize build` does, once for each kustomization: `repo.get<Renderings>()`.
class Renderings {
 public:
  explicit Renderings(const Repo& repo) : repo_(repo) {}

  /// Not for a Component, which works on the rendering of whatever includes it.
  const Rendering& of(const Kustomization& kustomization) const;
  const std::vector<const Application*>& applications_of(const Override& entry) const;

 private:
  using Applications = std::unordered_map<const Override*, std::vector<const Application*>>;

  void render(const Kustomization& kustomization, Rendering& rendering) const;
  void gather(const Kustomization& kustomization, Rendering& rendering) const;
  Applications find_applications() const;

  const Repo& repo_;
  OnceMap<const Kustomization*, Rendering> renderings_;
  Once<Applications> applications_;
};

/// What `kustomize build` prints for an overlay, but with no hash after a generated name.
std::vector<Resource> output_of(const Rendering& rendering);

}  // namespace seamlint::kubernetes
