#pragma once

#include <vector>

#include "cli/commands/command.h"
#include "cli/driver/check.h"
#include "cli/report/publish.h"

// The flags of `check` that apply fixes.
namespace seamlint::cli {

std::vector<Flag> fix_flags();

/// Whether they ask for fixes. Throws `Error` where they do not go with other flags.
bool wants_fixes(const Arguments& arguments);

driver::ExitStatus run_fixes(const Arguments& arguments, const driver::ProjectOptions& options,
                             const driver::CheckRequest& request, const driver::Outputs& outputs);

}  // namespace seamlint::cli
