#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/commands/words.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/python/project.h"

namespace seamlint::ci_links {

using ci::Command;
using shell::Text;

/// An extra or a dependency group that a command asks a local project for.
struct SectionRequest {
  /// `extra` or `group`.
  std::string_view kind;
  Text name;
  /// Any of these may supply it.
  std::vector<const manifest::PythonProject*> projects;
};

/// What a call of pip, uv or Poetry does with the projects of the tree.
struct PythonInstall {
  /// `pip`, `uv pip`, `uv` or `poetry`.
  std::string_view installer;
  std::vector<const manifest::PythonProject*> projects;
  std::vector<SectionRequest> sections;
  /// What pip is asked to get from an index.
  std::vector<manifest::Requirement> requirements;
};

/// `uv run pip install .` gives two.
std::vector<PythonInstall> python_installs(const Command& command);

/// The `==` requirements of the root's manifest, the requirements files and CI: `repo.get<PythonPins>()`.
struct PythonPins {
  explicit PythonPins(const Repo& repo);

  std::vector<manifest::Requirement> all;
};

/// The manifests of the Cargo workspace in which a command works.
Partial<const manifest::CargoManifest*> cargo_workspace_of(const Command& command);

/// The `package.json` in a command's directory.
Fact<const manifest::NpmPackage*> npm_package_of(const Command& command);

}  // namespace seamlint::ci_links
