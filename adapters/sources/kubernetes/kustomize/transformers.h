#pragma once

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// `transformers`. Those for labels and annotations are carried out. Any other may change anything.
void apply_transformers(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
