#pragma once

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// `configMapGenerator` and `secretGenerator`. A Secret's values go to `stringData`, not encoded.
void run_generators(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
