#pragma once

#include <memory>

#include "engine/plan/constants.h"
#include "engine/plan/plan.h"

namespace seamlint::engine {

/// Throws `Error` for a literal or variable that does not fit its use.
std::unique_ptr<const Plan> make_plan(const Graph& graph, const CheckedQuery& query,
                                      const Variables& variables);

}  // namespace seamlint::engine
