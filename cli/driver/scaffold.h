#pragma once

#include <string>

#include "cli/driver/project.h"

namespace seamlint::driver {

/// Writes a working lint and two cases for it into the project's own folder of lints, and says what next.
/// Throws `Error` rather than replace a file.
void write_new_lint(const Project& project, const std::string& id);

}  // namespace seamlint::driver
