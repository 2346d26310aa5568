#pragma once

#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/core/repo/repo.h"

namespace seamlint {

/// Two trees to compare.
struct Diff {
  const Repo* baseline = nullptr;
  const Repo* current = nullptr;
  /// The packages whose APIs are compared.
  std::vector<const PackagePair*> packages;
};

/// The root of the graph: what the entry points `Repo` and `Diff` give.
struct EntryPoints {
  std::vector<const Repo*> repos;
  std::vector<const Diff*> diffs;
};

}  // namespace seamlint
