#pragma once

#include <vector>

#include "adapters/links/imports/imports.h"

// What shows that a dependency is used.
namespace seamlint::imports {

/// The imports of it in its package. Incomplete where some of the code is not in the tree.
Partial<const Import*> imports_of(const manifest::Dependency& dependency);

/// The first place where a string, a script or a configuration file of its package names a dependency that
/// nothing imports. Comments, prose and lock files do not count. Or null.
const manifest::StatedText* mention_of(const manifest::Dependency& dependency);

}  // namespace seamlint::imports
