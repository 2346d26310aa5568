#pragma once

#include <span>

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// Ties each entry of `vars` to the resource that it names.
void bind_variables(const Kustomization& kustomization, Rendering& rendering);

/// Fills in `$(NAME)` for the `vars` of all kustomizations in the rendering, from `resources` as they end up.
void substitute_variables(std::span<Resource> resources, const Rendering& rendering);

}  // namespace seamlint::kubernetes
