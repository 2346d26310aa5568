#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::ci {

/// Workflows, local actions, and GitLab's pipelines with what they include.
std::vector<ToolFile> tool_files(const Repo& repo);

}  // namespace seamlint::ci
