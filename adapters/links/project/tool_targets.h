#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::project {

/// The oldest Python that a tool keeps a project's code working on.
struct ToolTarget {
  /// `ruff`, `black` or `pyupgrade`.
  std::string_view tool;
  Version version;
  Span span;
};

/// Get them with `project.get<ToolTargets>()`.
struct ToolTargets {
  explicit ToolTargets(const manifest::PythonProject& project);

  std::vector<ToolTarget> all;
};

}  // namespace seamlint::project
