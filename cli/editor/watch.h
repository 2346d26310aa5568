#pragma once

#include "cli/driver/check.h"
#include "cli/report/publish.h"

namespace seamlint::editor {

/// Prints the report, and again after each change, until the process is ended or nobody reads it.
[[noreturn]] void watch(const driver::ProjectOptions& options, const driver::CheckRequest& request,
                        const driver::Outputs& outputs);

}  // namespace seamlint::editor
