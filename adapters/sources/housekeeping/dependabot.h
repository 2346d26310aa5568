#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint::housekeeping {

struct DependabotUpdate;

struct DependabotDirectory {
  const DependabotUpdate* update = nullptr;
  std::string text;
  Span span;
  /// Only `directories` takes globs.
  bool may_be_glob = false;

  /// From the root. Nothing for a glob, and for what lies in a submodule or outside the tree.
  std::optional<std::string> path() const;
  Truth exists() const;
  Truth has_file(std::string_view name) const;
};

struct DependabotUpdate {
  std::string ecosystem;
  std::optional<std::string> target_branch;
  std::vector<DependabotDirectory> directories;
  Span span;

  /// For an ecosystem that has just one kind of manifest.
  std::optional<std::string_view> manifest_name() const;
};

/// Get it with `repo.get<Dependabot>()`.
struct Dependabot {
  explicit Dependabot(const Repo& repo);

  Partial<DependabotUpdate> updates;
};

}  // namespace seamlint::housekeeping
