#pragma once

#include "adapters/api/python/packages/modules.h"
#include "adapters/api/python/pair/comparison.h"
#include "adapters/core/repo/package.h"

namespace seamlint::python_api {

/// One version of a distribution.
struct Release {
  const manifest::PythonProject* project = nullptr;
  const Api* api = nullptr;
};

/// Both versions of a Python distribution. Get it with `pair.get<ReleasePair>()`.
struct ReleasePair {
  explicit ReleasePair(const PackagePair& pair);

  std::string_view name;
  Comparison comparison;
  Release baseline;
  Release current;
};

/// The distributions of a tree, by their manifests or their wheel metadata.
std::vector<Package> find_distributions(const Repo& repo);

}  // namespace seamlint::python_api
