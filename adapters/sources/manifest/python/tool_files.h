#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::manifest {

/// `uv.lock`, `poetry.lock` and requirements files.
std::vector<ToolFile> python_tool_files(const Repo& repo);

}  // namespace seamlint::manifest
