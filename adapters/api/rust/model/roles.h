#pragma once

#include <vector>

#include "adapters/api/rust/pair/changes.h"
#include "engine/graph/neighbors.h"

namespace seamlint::rust {

/// The roles that an edge's `kinds` names, or all of them. Throws `Error` for a name that is none.
std::vector<Role> roles_in(const engine::Arguments& arguments);

}  // namespace seamlint::rust
