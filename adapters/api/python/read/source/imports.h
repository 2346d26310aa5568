#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "adapters/api/python/read/source/sources.h"

namespace seamlint::python_api {

/// An import of the package's own that runs whenever a public module is imported, and that nothing answers.
struct MissingImport {
  Span span;
  /// The dotted path of the module or name.
  std::string path;
  /// The public module that has the import, or that leads to it through private ones.
  std::string importer;
  /// Whether a build could yet supply it, as a compiled or generated module.
  bool may_be_built = false;
};

struct OwnImports {
  std::vector<MissingImport> missing;
  /// The paths of all modules, and of the names that such imports find.
  std::set<std::string> present;
};

/// Follows the unguarded imports of each module for which `is_public` holds.
OwnImports follow_own_imports(Sources& sources, const std::function<bool(std::string_view)>& is_public);

}  // namespace seamlint::python_api
