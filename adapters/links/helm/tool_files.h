#pragma once

#include <vector>

#include "adapters/core/repo/tool_file.h"

namespace seamlint::helm {

/// The YAML files that Helm loads with a chart, and the values files of stated releases. Their repeated keys
/// are those of `HelmLayer`.
std::vector<ToolFile> tool_files(const Repo& repo);

}  // namespace seamlint::helm
