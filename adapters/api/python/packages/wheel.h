#pragma once

#include <memory>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::python_api {

/// The `*.dist-info/METADATA` at the root of a tree, read as a project. Get it with `repo.get<Wheel>()`.
struct Wheel {
  explicit Wheel(const Repo& repo);

  /// Null unless the tree is a wheel, packed or not.
  std::unique_ptr<manifest::PythonProject> project;
};

/// `wheel`, `sdist` or `tree`.
std::string_view form_of(const manifest::PythonProject& project);

/// The name and the version that the `PKG-INFO` of an sdist states.
std::string_view sdist_name(const manifest::PythonProject& project);
std::optional<manifest::StatedVersion> sdist_version(const manifest::PythonProject& project);

}  // namespace seamlint::python_api
