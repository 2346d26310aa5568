#pragma once

#include "adapters/core/repo/package.h"
#include "engine/graph/bindings.h"

namespace seamlint::rust_api {

/// Binds `schemas/links-rust.graphql`.
void bind_api_diff(engine::Bindings& bindings);

/// The neighbours of `ApiDiff.change`.
void add_api_changes(const PackagePair& pair, engine::Neighbors& out);

}  // namespace seamlint::rust_api
