#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::deploy {

/// The Dockerfiles that a build names, and those that their name or content shows to be whole ones.
std::vector<ToolFile> tool_files(const Repo& repo);

}  // namespace seamlint::deploy
