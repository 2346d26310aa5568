#pragma once

#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

/// A directory that an entry of `tool.uv.workspace.members` matches and `exclude` does not.
struct MemberDirectory {
  std::string path;
  bool has_pyproject = false;
  /// Of the entry.
  Span span;
};

/// An entry of `tool.uv.sources`.
struct UvSource {
  std::string name;
  Span span;
  bool is_workspace = false;
};

/// The workspace that a project is the root of. Get it with `project.get<UvWorkspace>()`.
struct UvWorkspace {
  explicit UvWorkspace(const PythonProject& root);

  /// Hidden ones count only if they have a `pyproject.toml`.
  std::vector<MemberDirectory> directories;
  /// The root comes first. A project without `[tool.uv.workspace]` is its own only member.
  std::vector<const PythonProject*> members;
  /// Those of the root, by normalised name.
  std::map<std::string, UvSource, std::less<>> sources;

  /// The root itself does not count.
  bool has_member(const PythonProject& project) const { return member_set_.contains(&project); }

 private:
  std::unordered_set<const PythonProject*> member_set_;
};

/// The root of the workspace that `project` is a member of, else the project itself.
const PythonProject& workspace_root(const PythonProject& project);

/// The entry for a normalised name in the project, else in its workspace's root; or null.
const UvSource* find_uv_source(const PythonProject& project, std::string_view name);

}  // namespace seamlint::manifest
