#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/manifest/package/dependency.h"

namespace seamlint::manifest {

/// An entry of a workspace's list of members.
struct MemberPattern {
  std::string text;
  Span span;
  bool is_literal = false;
};

/// Packages that are installed together.
struct PackageWorkspace {
  Ecosystem ecosystem = Ecosystem::npm;
  /// The list of members.
  Span span;
  std::string directory;
  /// The package in `directory`, or null.
  const Manifest* root = nullptr;
  /// Without those that exclude.
  std::vector<MemberPattern> patterns;
  /// By path. The root is one only in Cargo, uv and `go.work`.
  std::vector<const Manifest*> members;
  /// The packages below `directory` that are in no workspace, and that it does not exclude.
  std::vector<const Manifest*> outsiders;
  /// The pattern that makes each a member. A Cargo path dependency needs none.
  std::unordered_map<const Manifest*, std::size_t> listed_by;
  /// By `Dependency::name`.
  std::unordered_map<std::string, std::vector<const Manifest*>> by_name;
  /// By the catalog's name, a space and the package's.
  std::unordered_map<std::string, const Node*> catalogs;

  const Node* catalog_entry(std::string_view catalog, std::string_view name) const;
  const std::vector<const Manifest*>& named(std::string_view name) const;
  /// What the root and the members ask for under one name.
  const std::vector<const Dependency*>& requests(std::string_view name) const;
  /// Of those that are no peers and come from a registry, the first with the commonest text; in a tie, the
  /// highest.
  const Dependency* usual_request(std::string_view name) const;

  Once<std::unordered_map<std::string_view, std::vector<const Dependency*>>> requests_by_name;
  OnceMap<std::string, const Dependency*> usual_by_name;
};

/// Those in linted directories, by ecosystem and then by path.
std::vector<const PackageWorkspace*> all_workspaces(const Repo& repo);
/// The one that it is a member of, else the one that it is the root of; or null.
const PackageWorkspace* workspace_of(const Manifest& package);
bool is_member(const Manifest& package);

/// What a `Dependency` on it is called.
std::string dependency_name(const Manifest& package);
/// The package of this tree that it names: by its path, else among the members of the workspace. Or null.
const Manifest* sibling_of(const Dependency& dependency);

/// The packages of its ecosystem in the folders that lie in the same folder as its own, itself included.
const std::vector<const Manifest*>& neighbours_of(const Manifest& package);

}  // namespace seamlint::manifest
