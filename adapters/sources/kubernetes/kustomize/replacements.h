#pragma once

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// `replacements`. A target whose new value cannot be worked out becomes partial.
void apply_replacements(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
