#pragma once

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// `images`. An entry matches in any `image` field, and changes those of containers and of the configuration.
void apply_images(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
