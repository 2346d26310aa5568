#pragma once

#include <string>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

// Where a repository installs a package that a tool will look for.
namespace seamlint::references {

/// In a manifest from `config` up, in the lock file, as a member, or for a root's config in any member. For a
/// plugin and with no lock file, also a shared configuration or a framework that is known to bring plugins.
std::vector<manifest::StatedText> npm_installs(const File& config, const std::vector<std::string>& names,
                                               bool is_plugin);

/// In any manifest, lock, requirements, tox, nox, conda, CI or build file, outside comments. Names are
/// normalised.
std::vector<manifest::StatedText> python_installs(const Repo& repo, const std::vector<std::string>& names);

}  // namespace seamlint::references
