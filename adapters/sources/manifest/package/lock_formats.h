#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/error.h"

namespace seamlint::manifest {

/// What a lock file has for one dependency of one of its members.
struct LockedRequest {
  std::string name;
  /// The range that was asked for, where the format keeps it.
  std::string text;
  /// Empty where it is a link, or has to be looked up by name.
  std::string version;

  auto fields() { return std::tie(name, text, version); }
};

struct LockedMember {
  /// Its directory from the lock file's; in Cargo, its name.
  std::string key;
  std::string version;
  /// By name.
  std::vector<LockedRequest> requests;

  auto fields() { return std::tie(key, version, requests); }
};

/// The little that the lints need of a lock file of npm, pnpm, Yarn or Cargo, which is what gets cached.
struct LockContent {
  /// By key. The first formats of npm and Yarn list none.
  std::vector<LockedMember> members;
  /// By name, which for npm is the folder: `node_modules/a/node_modules/b`.
  std::vector<LockedRequest> packages;
  /// The names that some locked package has as a peer, sorted.
  std::vector<std::string> peers;
  /// The names of the locked packages that install a command, sorted.
  std::vector<std::string> commands;
  /// False after a `problem`, and for a format that is not known.
  bool is_known = true;
  std::optional<Diagnostic> problem;

  auto fields() { return std::tie(members, packages, peers, commands, is_known, problem); }
};

/// `tool` is `npm`, `pnpm`, `yarn` or `cargo`.
LockContent parse_lock(std::string_view tool, const Source& source);

}  // namespace seamlint::manifest
