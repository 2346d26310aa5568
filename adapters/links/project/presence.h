#pragma once

#include <string_view>
#include <vector>

#include "adapters/links/commands/absence.h"
#include "adapters/sources/manifest/python/project.h"

// Whether the modules and attributes that a project refers to exist.
namespace seamlint::project {

/// Whether any directory of the tree that is no package holds this top-level module.
/// Unknown if the project may generate or compile it.
Truth is_in_repository(const manifest::PythonProject& project, std::string_view top_level);

/// An entry point, with the project that declares it.
struct EntryTarget {
  const manifest::PythonProject* project = nullptr;
  const manifest::EntryPoint* entry = nullptr;

  /// Whether the module would lie in a shipped package, or in another of the project's that no requirement
  /// shares.
  bool is_in_own_package() const;
  /// Whether the project or the standard library has the module. Unknown if it may be generated or compiled,
  /// or come from another part of the tree.
  Truth module_exists() const;
  /// The files that would be the module, if the tree has nothing in its place.
  std::vector<commands::Absence> absences() const;
  /// Whether the module has the attribute's first part. Unknown without its source.
  Truth attribute_exists() const;
};

}  // namespace seamlint::project
