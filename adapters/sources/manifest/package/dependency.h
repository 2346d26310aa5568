#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/manifest/package/package.h"

namespace seamlint::manifest {

struct Dependency {
  enum class Kind : std::uint8_t { runtime, peer, optional, development, build };
  /// Where it is taken from. `other` is git, an address, a tag or an alias of another package.
  enum class Origin : std::uint8_t { registry, workspace, path, other };

  const Manifest* package = nullptr;
  /// What the registry calls it; normalised for Python.
  std::string name;
  /// What the manifest and the code call it, which in Cargo may be another name.
  std::string key;
  Kind kind = Kind::runtime;
  Origin origin = Origin::registry;
  Span span;
  /// What is asked for, as the manifest has it: `^1.2`, `workspace:*`, `catalog:`.
  std::string text;
  /// Null if any version will do.
  Fact<VersionRange> range;
  /// In the workspace's file for a range that is inherited or in a catalog.
  Span range_span;
  /// Of a path dependency that stays in the tree.
  std::optional<std::string> directory;
  /// A Python marker or a Cargo target.
  std::string marker;
  /// The features or extras that are asked of it, also by the package's own features.
  std::vector<std::string> features;
  bool is_indirect = false;
};

std::string_view name_of(Dependency::Kind kind);
std::string_view name_of(Dependency::Origin origin);

struct Dependencies {
  explicit Dependencies(const Manifest& package);

  std::vector<const Dependency*> named(std::string_view name) const;

  /// Incomplete if some are computed.
  Partial<Dependency> all;

 private:
  std::unordered_multimap<std::string, std::size_t> by_name_;
};

inline const Dependencies& dependencies_of(const Manifest& package) { return derived<Dependencies>(package); }

/// Those of that name in the package and, for npm, in each package around it.
std::vector<const Dependency*> dependencies_in_reach(const Manifest& package, std::string_view name);

/// A dependency of a `Cargo.toml`, and the table that holds it.
struct CargoEntry {
  const Node* table;
  const Node* entry;
};

/// Of every kind and target.
std::vector<CargoEntry> cargo_entries(const Node& root);

/// Whether an extra of this name is for working on a project, as `dev` and `test` are.
bool is_development_extra(std::string_view name);

}  // namespace seamlint::manifest
