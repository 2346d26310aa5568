#pragma once

#include <filesystem>

#include "cli/driver/cases/case.h"

namespace seamlint::driver {

/// Writes the files, and for a lint's case commits them: first each tagged tree, then the rest.
void unpack(const Case& test, const std::filesystem::path& folder);

}  // namespace seamlint::driver
