#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::kubernetes {

/// What a kustomization gathers, and the manifests beside it that none lists.
void bind_unlisted_files(engine::Bindings& bindings);

}  // namespace seamlint::kubernetes
