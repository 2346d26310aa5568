#pragma once

#include <string_view>

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// The entries of `patches`, `patchesStrategicMerge` or `patchesJson6902`.
void apply_patches(const Kustomization& kustomization, std::string_view field, Rendering& rendering);

/// `replicas`.
void apply_replicas(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
