#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::project {

/// A file's choice of the Python that a project is installed on.
struct PythonPin {
  /// `.python-version` or `Read the Docs`.
  std::string_view source;
  VersionRange versions;
  Span span;
};

/// Get them with `project.get<PythonPins>()`.
struct PythonPins {
  explicit PythonPins(const manifest::PythonProject& project);

  std::vector<PythonPin> all;
};

}  // namespace seamlint::project
