#pragma once

#include <set>
#include <string_view>

#include "adapters/core/repo/repo.h"

namespace seamlint {

/// The paths that `.gitmodules` names and that hold no files. An archive or a copy of a repository keeps that
/// file, but not the entries that make submodules. Get them with `repo.get<DeclaredSubmodules>()`.
struct DeclaredSubmodules {
  explicit DeclaredSubmodules(const Repo& repo);

  bool has_one_below(std::string_view directory) const;

  std::set<std::string_view> paths;
};

}  // namespace seamlint
