#pragma once

#include "adapters/core/repo/package.h"
#include "engine/graph/bindings.h"

namespace seamlint::cpp_api {

void bind_api_diff(engine::Bindings& bindings);

/// The neighbours of `ApiDiff.change`.
void add_api_changes(const PackagePair& pair, engine::Neighbors& out);

}  // namespace seamlint::cpp_api
