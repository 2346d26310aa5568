#pragma once

#include <span>

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// Rewrites the fields of `resources` that give a former name of one in the rendering.
void follow_renames(std::span<Resource> resources, const Rendering& rendering);

}  // namespace seamlint::kubernetes
