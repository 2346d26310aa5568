#pragma once

#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::python_api {

/// The files that `setup.py` opens whenever it runs, itself or through one of its functions, less those that
/// it tests for or writes. Get them with `project.get<SetupReads>()`.
struct SetupReads {
  explicit SetupReads(const manifest::PythonProject& project);

  std::vector<manifest::NamedPath> paths;
};

}  // namespace seamlint::python_api
