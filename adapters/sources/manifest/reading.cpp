#include "adapters/sources/manifest/reading.h"

#include <algorithm>
#include <set>

#include "adapters/core/formats/glob.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {

std::vector<std::string_view> directories_with(const Repo& repo,
                                               std::initializer_list<std::string_view> names) {
  std::set<std::string_view> directories;
  for (const std::string_view name : names) {
    for (const File* file : repo.files_named(name)) {
      // The paths in a symlinked manifest are meant for the directory of its target.
      const bool is_own = file->entry().kind != TreeEntry::Kind::symlink;
      if (is_own && file->is_linted()) directories.insert(parent_path(file->path()));
    }
  }
  return {directories.begin(), directories.end()};
}

std::span<const File* const> files_near(const Repo& repo, std::string_view pattern) {
  return repo.files_under(parent_path(pattern.substr(0, pattern.find_first_of("*?[{"))));
}

std::vector<std::string> matching_directories(const Repo& repo, std::string_view base,
                                              std::string_view pattern) {
  const auto path = resolve_path(base, pattern);
  if (!path) return {};
  if (!has_wildcard(pattern))
    return repo.has_directory(*path) ? std::vector{*path} : std::vector<std::string>();

  const Glob glob(*path, GlobDialect::workspace);
  std::set<std::string_view> seen;
  std::vector<std::string> matches;
  for (const File* file : files_near(repo, *path)) {
    for (auto directory = parent_path(file->path()); !directory.empty() && seen.insert(directory).second;
         directory = parent_path(directory)) {
      if (glob.matches(directory, true)) matches.emplace_back(directory);
    }
  }
  std::sort(matches.begin(), matches.end());
  return matches;
}

Fact<StatedVersion> version_in(const Node& node) {
  if (!node) return std::nullopt;
  return stated_version(node.text, node.span);
}

Fact<StatedRange> range_in(const Node& node, std::optional<VersionRange> (*parse)(std::string_view)) {
  if (!node) return std::nullopt;
  auto range = node.is_scalar() ? parse(trim(node.text)) : std::nullopt;
  if (!range) return unknown;
  return StatedRange{std::move(*range), node.span};
}

}  // namespace seamlint::manifest
