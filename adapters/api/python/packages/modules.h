#pragma once

#include <vector>

#include "adapters/api/python/read/source/sources.h"
#include "adapters/sources/manifest/python/layout.h"

namespace seamlint::python_api {

/// The files of a project that make up its API. Get them with `project.get<ApiFiles>()`.
struct ApiFiles {
  explicit ApiFiles(const manifest::PythonProject& project);

  std::vector<SourceFile> modules;
  /// Each `py.typed`.
  std::vector<const File*> typed_markers;
};

}  // namespace seamlint::python_api
