#pragma once

#include <string>

#include "engine/exec/session.h"
#include "engine/plan/plan.h"

namespace seamlint::engine {

/// Runs a plan, and describes each step with the rows that passed it, and where they ran out.
std::string explain_plan(const Plan& plan, Session& session, const RowSink& sink);

}  // namespace seamlint::engine
