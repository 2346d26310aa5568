#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/read_problem.h"
#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

struct LockedPackage {
  /// Normalised.
  std::string name;
  /// Absent for a local project with a dynamic version.
  Fact<Version> version;
  Span span;
  /// In the tree, for a local project in `uv.lock`.
  std::optional<std::string> directory;
  /// What it needs. Those of its extras have `Kind::extra`, and none has a range.
  std::vector<Requirement> dependencies;
  /// What a local project asked for when `uv.lock` was written.
  Partial<Requirement> recorded;
};

/// `uv.lock` or `poetry.lock`. Get one with `file.get<PythonLock>()`.
struct PythonLock {
  enum class Tool : std::uint8_t { uv, poetry };

  explicit PythonLock(const File& source);

  /// The versions of one distribution, by its normalised name.
  std::span<const LockedPackage> find(std::string_view name) const;
  /// The entry of a workspace member, or null.
  const LockedPackage* entry_of(const PythonProject& project) const;
  /// The requirements of `project` that the tool resolves into this file.
  Partial<Requirement> inputs_from(const PythonProject& project) const;

  const File* file;
  Tool tool;
  /// The Poetry that wrote it, if it says.
  std::optional<Version> writer;
  /// Poetry's `content-hash`. Empty, at `[metadata]`, if that table lacks one.
  std::optional<StatedText> content_hash;
  /// The Pythons that `uv.lock` was resolved for.
  VersionRange pythons = VersionRange::any();
  std::optional<ReadProblem> problem;
  /// By name.
  Partial<LockedPackage> packages;
};

std::string_view name_of(PythonLock::Tool tool);

/// The `uv.lock` of its workspace and the `poetry.lock` beside it, as far as they exist.
std::vector<const PythonLock*> locks_of(const PythonProject& project);

}  // namespace seamlint::manifest
