#pragma once

#include <vector>

#include "adapters/sources/kubernetes/kustomize/rendering.h"

namespace seamlint::kubernetes {

/// Adds the entries of the map `pairs` to some fields of each resource.
void put_pairs(const Node& pairs, const std::vector<FieldSpec>& fields, Rendering& rendering);

/// `labels`, `commonLabels` and `commonAnnotations`.
void apply_labels(const Kustomization& kustomization, Rendering& rendering);

}  // namespace seamlint::kubernetes
