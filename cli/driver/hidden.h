#pragma once

#include <span>
#include <vector>

#include "adapters/core/repo/entry_points.h"
#include "cli/driver/check.h"

// Under `--since`, the findings that the change keeps out of its own report.
namespace seamlint::driver {

/// Those of `ignored` that are new, and that a new comment hides. `preexisting` are the findings that the
/// baseline has too.
std::vector<Finding> hidden_by_new_comments(std::vector<Finding> ignored, std::vector<Finding> preexisting,
                                            const Project& project, std::span<const ActiveLint> lints,
                                            const Diff& diff);

/// The project under the settings, own lints and accepted findings of `baseline`. Null if they are the same.
std::unique_ptr<const Project> as_steered_by(const Project& project, const Repo& baseline);

/// `what` is the part of the change that hides it.
Remark notice_of_hidden(const Finding& finding, std::string_view what);

}  // namespace seamlint::driver
