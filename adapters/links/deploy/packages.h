#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "adapters/sources/docker/command.h"
#include "adapters/sources/docker/files.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/go.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/python/project.h"

// The manifests that a command in an image acts on. Each must be copied or mounted where the command looks.
namespace seamlint::deploy {

/// For `npm`, `yarn` and `pnpm`; else null.
const manifest::NpmPackage* npm_package_of(const docker::Command& command);
/// For `go` and `make`; else null.
const manifest::GoModule* go_module_of(const docker::Command& command);
/// Those that `cargo build` or `cargo install --path` compiles.
std::vector<const manifest::CargoManifest*> cargo_packages_of(const docker::Command& command);

inline constexpr std::array python_manifest_names{"pyproject.toml", "setup.cfg", "setup.py"};

/// A Python project that a command installs or builds.
struct Install {
  const manifest::PythonProject* project = nullptr;
  const docker::Command* command = nullptr;
  /// The project's directory in the image.
  std::string directory;
};

/// For `pip install`, `pip wheel`, `python -m build`, and their kin in uv and Poetry. `uv run` counts only in
/// what a container runs.
std::vector<Install> installs_of(const docker::Command& command);

/// What follows `pip install`, `pip wheel` or `uv pip install`; nothing for any other command.
std::optional<shell::CommandLine> pip_install_line(const docker::Command& command);

}  // namespace seamlint::deploy
