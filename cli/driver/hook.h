#pragma once

#include "cli/driver/check.h"

namespace seamlint::driver {

/// pre-commit also runs a hook outside a commit, where nothing is staged. The hook's request then becomes
/// one for the range that pre-commit was given, or else for the whole tree.
CheckRequest as_pre_commit_means_it(CheckRequest request, const Project& project);

}  // namespace seamlint::driver
