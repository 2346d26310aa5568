#pragma once

#include <span>
#include <string>
#include <vector>

#include "adapters/core/repo/entry_points.h"
#include "cli/driver/report.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {

/// Where the history of `current` left that of the revision `name`. A folder or an archive is itself.
const Repo& open_starting_point(const Project& project, const std::string& name, const Repo& current);

/// What the lints that have one of `findings` find in `baseline`, before ignore comments.
std::vector<Finding> baseline_findings(const Project& project, std::span<const ActiveLint> lints,
                                       const std::vector<Finding>& findings, const Repo& baseline);

/// Removes the findings that are among `old`, and returns them. A finding stays the same one when its lines
/// move, its file is renamed, or only its context or a patch version changes.
std::vector<Finding> drop_preexisting(std::vector<Finding>& findings, std::vector<Finding> old,
                                      const Diff& diff);

}  // namespace seamlint::driver
