#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::compose {

/// Compose files, with their `.env` and `env_file`s.
std::vector<ToolFile> tool_files(const Repo& repo);

}  // namespace seamlint::compose
