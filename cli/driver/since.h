#pragma once

#include <span>
#include <vector>

#include "cli/driver/report.h"
#include "cli/driver/selection.h"

namespace seamlint::driver {

/// Removes the findings that `baseline` has too, and returns them. A finding stays the same one when its
/// lines move or its file is renamed.
std::vector<Finding> drop_preexisting(std::vector<Finding>& findings, const Project& project,
                                      std::span<const ActiveLint> lints, const Repo& baseline,
                                      const Repo& current);

}  // namespace seamlint::driver
