#pragma once

#include <span>
#include <vector>

#include "adapters/core/repo/entry_points.h"
#include "cli/driver/live/kept_lints.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {

/// Runs lints on all cores, and drops the findings that others supersede. `current` is the tree under check.
std::vector<Finding> run_lints(std::span<const ActiveLint> lints, const EntryPoints& roots,
                               const Repo& current, const KeptLints* kept = nullptr);

/// Sorts a report, and adds what the project and the choice of lints have to say in it.
void finish_report(Report& report, const Project& project, const LintChoice& choice);

}  // namespace seamlint::driver
