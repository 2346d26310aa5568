#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

/// A package or single module that a project ships, and that lies in no other one that it ships.
struct ShippedPackage {
  /// Dotted below a namespace: `acme.shop`.
  std::string name;
  /// The directory, or the `.py` file.
  std::string path;
  bool is_directory = true;
};

struct ShippedFile {
  /// The module's dotted name; for data such as `py.typed`, that of the package that holds it.
  std::string module;
  const File* file = nullptr;
};

/// Where a project's code is. Get it with `project.get<Layout>()`.
struct Layout {
  explicit Layout(const PythonProject& project);

  /// The one that is the module or lies around it; else null.
  const ShippedPackage* package_holding(std::string_view module) const;
  /// Where a module may lie, as paths without an ending.
  std::vector<std::string> places_of(std::string_view module) const;
  /// The `.py` file of a module in a shipped package or a source root, or null.
  const File* find_source(std::string_view module) const;

  /// The directories that imports start from: those that the manifest names, else `src`, else the project's.
  std::vector<std::string> source_roots;
  /// What the backend is told to package, else what `src` holds, else what is named like the project. By
  /// name.
  std::vector<ShippedPackage> packages;
  /// Whether the manifest says what `packages` are.
  bool is_stated = false;
  /// Everything in `packages` that the backend is not told to leave out, by path.
  std::vector<ShippedFile> files;

 private:
  const Repo& repo_;
};

}  // namespace seamlint::manifest
