#pragma once

#include <string_view>

#include "adapters/core/repo/repo.h"

namespace seamlint::deploy {

/// Whether something may make `path` before it is needed: git ignores it, it lies in a submodule or in a
/// folder such as `dist/`, it has a twin such as `NAME.example`, the README beside it says to download it,
/// a script or CI step names its last component, a tool gives its output that name, or a program or command
/// beside or above it writes that name. `written`
/// is the path as its user spells it, which may start from another directory.
bool may_be_generated(const Repo& repo, std::string_view path, std::string_view written = {});

}  // namespace seamlint::deploy
