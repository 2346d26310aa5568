#pragma once

#include <string>
#include <vector>

#include "cli/driver/cases/case.h"
#include "cli/driver/check.h"

namespace seamlint::driver {

/// The lines that show each file which the fixes do not leave as the case states. It writes no file.
std::vector<std::string> judge_fixes(const Case& test, const ProjectOptions& options,
                                     const CheckRequest& request);

}  // namespace seamlint::driver
