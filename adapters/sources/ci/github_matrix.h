#pragma once

#include <vector>

#include "adapters/sources/ci/github_scope.h"

namespace seamlint::ci {

/// The rows of a `strategy.matrix`, after `exclude` and `include`. No matrix gives one empty row. A computed
/// matrix, or one that is too large, gives a row in which everything is unknown.
std::vector<MatrixRow> expand_matrix(const Node& matrix, const GithubScope& scope);

}  // namespace seamlint::ci
