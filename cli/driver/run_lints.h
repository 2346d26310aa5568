#pragma once

#include <span>
#include <vector>

#include "adapters/core/repo/entry_points.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {

/// Runs lints on all cores, and drops the findings that others supersede. `current` is the tree under check.
std::vector<Finding> run_lints(std::span<const ActiveLint> lints, const EntryPoints& roots,
                               const Repo& current);

/// Sorts a report, and gives it its `prefix` and the description of each lint that has a finding.
void finish_report(Report& report, const Project& project);

}  // namespace seamlint::driver
