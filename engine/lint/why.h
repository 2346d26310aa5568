#pragma once

#include <vector>

#include "engine/exec/inspector.h"
#include "engine/lint/finding_form.h"
#include "engine/lint/outcome.h"

namespace seamlint::engine {

/// Runs one operation of a lint. For each thing at a place of interest, it gives the outcome of the rows that
/// got furthest.
std::vector<Outcome> trace_outcomes(const Plan& plan, const FindingForm& form, Session& session,
                                    const PlaceFilter& is_of_interest);

}  // namespace seamlint::engine
