#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/package/dependency.h"
#include "adapters/sources/manifest/package/lock_formats.h"

namespace seamlint::manifest {

/// A lock file of npm, pnpm, Yarn or Cargo, seen from one package that it serves. It is read on first use.
struct PackageLock {
  const Manifest* package = nullptr;
  const File* file = nullptr;
  std::string_view tool;

  const LockContent& content() const;
  /// The package's own entry. Unknown in a format that lists no members.
  Fact<const LockedMember*> entry() const;
  /// What it has for one of the package's dependencies.
  Partial<const LockedRequest*> locked(const Dependency& dependency) const;
  /// Whether it installs a package of this name, for whatever reason.
  Truth installs(std::string_view name) const;
};

/// The lock of its workspace, else the one beside it; of several, that of its manager. Or null.
const PackageLock* lock_of(const Manifest& package);

/// The program that installs an npm package.
struct Manager {
  std::string tool;
  /// What `packageManager` asks for; none if only a lock file tells the tool.
  std::optional<Version> version;
  bool is_declared = false;
  Span span;
};

/// By `packageManager`, else by the lock files if all are of one tool; else that of its workspace. Or null.
const Manager* manager_of(const Manifest& package);

/// Whether `overrides`, `resolutions` or `[patch]` of its workspace name it.
bool is_overridden(const Dependency& dependency);

}  // namespace seamlint::manifest
