#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/links/commands/absence.h"
#include "adapters/sources/manifest/python/project.h"

namespace seamlint::references {

struct PathList;

/// A path or a pattern that a configuration file names.
struct PathReference {
  enum class Need : std::uint8_t { required, listed, optional };

  /// Whether anything matches. Unknown where a build may write it.
  Truth exists() const;
  /// The evidence about the path, or about the folder in which a pattern starts. None if that is there.
  Fact<commands::Absence> absence() const;

  const PathList* list = nullptr;
  Span span;
  std::string text;
  Need need = Need::required;
  /// From the root; of a pattern, the folder in which it starts. Nothing if it leaves the tree.
  std::optional<std::string> path;
  /// Over paths from the root. Nothing for a plain path.
  std::optional<Glob> glob;
  /// Set where more than the tree tells.
  std::optional<Truth> settled;
  Once<Truth> found;
};

std::string_view name_of(PathReference::Need need);

/// The references that stand under one key.
struct PathList {
  /// Whether any of them `exists`.
  Truth has_match() const;
  PathReference& add(const manifest::StatedText& written, std::string_view base, PathReference::Need need,
                     std::optional<GlobDialect> dialect);

  std::string key;
  std::deque<PathReference> references;
  Once<Truth> matched;
};

/// Those of `config-paths.tsv`, and the entries of npm packages: `repo.get<ConfigPaths>()`.
struct ConfigPaths {
  explicit ConfigPaths(const Repo& repo);

  std::deque<PathList> lists;
};

/// What a build backend is told to pack: `project.get<PackagingPaths>()`.
struct PackagingPaths {
  explicit PackagingPaths(const manifest::PythonProject& project);

  std::deque<PathList> lists;
};

}  // namespace seamlint::references
