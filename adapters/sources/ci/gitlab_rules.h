#pragma once

#include <span>

#include "adapters/core/formats/document.h"

namespace seamlint::ci {

/// Whether the `rules` of a job or an include keep it out of every pipeline of this tree, by `when: never` or
/// by `exists`. A null stands for a rule that cannot be read.
bool is_ruled_out(std::span<const Node* const> rules);

}  // namespace seamlint::ci
