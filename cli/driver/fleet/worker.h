#pragma once

#include "cli/driver/check.h"
#include "cli/driver/fleet/result.h"

namespace seamlint::driver {

/// The report of one project, with its commit and the day.
RepositoryResult result_of(const Project& project, const CheckRequest& request);

/// Answers each `ListedRepository` on standard input with its `RepositoryResult` on standard output.
void serve_as_worker(const ProjectOptions& options, const CheckRequest& request);

}  // namespace seamlint::driver
