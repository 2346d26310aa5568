#pragma once

#include <string>

namespace seamlint {

/// Tells this build of the program from every other. Safe in a file name.
const std::string& build_id();

}  // namespace seamlint
