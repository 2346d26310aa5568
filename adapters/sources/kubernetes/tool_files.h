#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::kubernetes {

/// Kustomizations, the YAML that they name, and plain manifests.
std::vector<ToolFile> tool_files(const Repo& repo);

}  // namespace seamlint::kubernetes
