#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/manifest/python/requirement.h"

namespace seamlint::manifest {

/// An extra or a dependency group.
struct RequirementSection {
  /// Normalised.
  std::string name;
  Span span;
  /// Poetry's `dev-dependencies` and uv's are each a group `dev`.
  Requirement::Origin origin = Requirement::Origin::standard;
};

struct EntryPoint {
  /// `console_scripts`, `gui_scripts` or a plugin group.
  std::string group;
  std::string name;
  std::string module;
  /// Dotted; empty if the module itself is meant.
  std::string attribute;
  Span span;
};

/// `target` is `module:attribute [extra]`.
EntryPoint parse_entry_point(std::string_view group, std::string_view name, std::string_view target,
                             Span span);

/// A path or pattern that a manifest names.
struct NamedPath {
  /// Such as `readme` or `path dependency`.
  std::string_view role;
  std::string text;
  /// The directory that it is relative to.
  std::string base;
  bool is_pattern = false;
  Span span;

  /// Unknown if git ignores it, or it lies in a submodule or outside the tree.
  Truth exists() const;
};

/// A directory with `pyproject.toml`, `setup.cfg` or `setup.py` that declares a distribution, or that only
/// holds dependency groups or a uv workspace, and then has no name. `file` is the one that names it.
struct PythonProject : Manifest {
  /// Whether it has `[project]`, `[tool.poetry]` or setuptools metadata.
  bool is_distribution = false;
  /// Whether `file` is the metadata of a wheel, which ships all that it holds.
  bool is_wheel = false;
  Fact<StatedRange> requires_python;

  /// Of all kinds. A group also has those of the groups that it includes.
  std::vector<Requirement> requirements;
  /// Whether `requirements` has all of `Kind::runtime`, and all of `Kind::extra`.
  bool knows_dependencies = true;
  bool knows_extra_requirements = true;
  Partial<RequirementSection> extras;
  std::vector<RequirementSection> groups;
  /// Scripts too.
  Partial<EntryPoint> entry_points;
  std::vector<NamedPath> named_paths;

  /// The fields that `[project]` leaves to the backend. Without that table, all that it could.
  std::vector<std::string> dynamic;
  bool has_build_system = false;
  /// Such as `hatchling.build`; empty if none is stated.
  std::string build_backend;
  /// False under uv's `package = false` and Poetry's `package-mode = false`.
  bool is_package = true;

  /// The roots of the directory's files, which are missing nodes where there is no such file.
  const Node* pyproject = nullptr;
  const Node* setup_cfg = nullptr;
  /// The keywords of the `setup()` call as a map. A computed value is a `missing` child with a key.
  Node setup_py;

  /// `[tool.NAME]`, or a missing node.
  const Node& tool(std::string_view table) const { return (*pyproject)["tool"][table]; }
  /// The table of `hatch.toml`, which replaces that of `[tool.hatch]`.
  const Node& hatch(std::string_view table) const;

  /// The `T(project)`, made once: its `Layout`, for one.
  template <class T>
  const T& get() const {
    return facts.get<T>([this] { return T(*this); });
  }

  OncePerType facts;
};

/// Null if there is none. This reads no other directory's manifest.
const PythonProject* python_project_in(const Repo& repo, std::string_view directory);
/// The nearest at or above `directory`.
const PythonProject* python_project_above(const Repo& repo, std::string_view directory);
/// Those in linted directories, by path.
const std::vector<const PythonProject*>& python_projects(const Repo& repo);

}  // namespace seamlint::manifest
