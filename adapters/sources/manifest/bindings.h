#pragma once

#include "adapters/sources/manifest/manifest.h"
#include "engine/graph/bindings.h"

namespace seamlint::manifest {

void bind_manifest(engine::Bindings& bindings);

/// Adds each manifest as a vertex of its own type, for an edge to the interface `Manifest`.
void add_manifests(const std::vector<const Manifest*>& manifests, engine::Neighbors& out);

}  // namespace seamlint::manifest
