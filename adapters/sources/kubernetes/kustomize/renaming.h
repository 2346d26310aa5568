#pragma once

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// `namespace`.
void apply_namespace(const Kustomization& kustomization, Rendering& rendering);

/// `namePrefix` and `nameSuffix`.
void apply_affixes(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
