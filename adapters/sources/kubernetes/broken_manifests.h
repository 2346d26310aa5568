#pragma once

#include <string_view>

#include "adapters/core/repo/repo.h"
#include "engine/graph/neighbors.h"

namespace seamlint::kubernetes {

/// Marks a list of objects as incomplete if a manifest that does not parse may hold one of this kind and
/// name. Either may be empty.
void doubt_if_broken(const Repo& repo, std::string_view kind, std::string_view name, engine::Neighbors& out);

}  // namespace seamlint::kubernetes
