#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

// Which files Compose is given together, and where it is told that their paths start.
namespace seamlint::compose {

/// The Compose files that belong to one directory.
struct ProjectFiles {
  std::string directory;
  /// What a bare `docker compose` merges: the main file and its override, or those of `COMPOSE_FILE`.
  std::vector<const File*> defaults;
  /// The `.env` that sets `COMPOSE_FILE`, or null.
  const File* chooser = nullptr;
  /// That variable also names a file that is not tracked, or not known.
  bool has_hidden_default = false;
  /// Those that are used only if the user names them.
  std::vector<const File*> others;
};

/// Sorted by directory.
std::vector<ProjectFiles> project_files_in(const Repo& repo);

/// The `--project-directory` with which a script, a CI file or a README runs this Compose file. Unknown if it
/// is computed, or if they disagree.
Fact<std::string> stated_project_directory(const File& file);

/// The `.env` of a directory, also if it is a symlink that cannot be followed; else null.
const File* dotenv_in(const Repo& repo, std::string_view directory);

}  // namespace seamlint::compose
