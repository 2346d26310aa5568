#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/core/repo/changes.h"
#include "adapters/core/repo/workspace.h"
#include "adapters/core/tree/git_objects.h"

namespace seamlint::git {

struct Commit : GitCommitObject {
  const Workspace* workspace = nullptr;
  ContentId id{};

  std::string short_id() const;
  const Repo& repo() const;
  /// Incomplete at the edge of a shallow clone.
  Partial<const Commit*> parent_commits() const;
  /// Against the first parent.
  Partial<ChangedFile> changed_files() const;
};

/// A tag or a branch.
struct Reference {
  /// Without `refs/tags/`, `refs/heads/` or `refs/remotes/`.
  std::string name;
  const Workspace* workspace = nullptr;
  /// What it points at: a commit, or an annotated tag's own object.
  ContentId target{};
  bool is_remote = false;

  /// Null for a tag on something else, and for a commit that cannot be read.
  const Commit* commit() const;
  /// The files at that commit. Their origin is this name.
  const Repo* repo() const;
  /// Set for an annotated tag.
  const std::optional<std::string>& message() const;

  Once<GitTagTarget> peeled;
};

/// The commits and references that all trees of a workspace share: `workspace.get<Commits>()`.
class Commits {
 public:
  explicit Commits(const Workspace& workspace) : workspace_(workspace) {}

  /// Null, with a notice, if it cannot be read.
  const Commit* find(const ContentId& id) const;

  /// Sorted by name; no object is read for these. Incomplete in a shallow clone and outside git.
  const Partial<Reference>& tags() const;
  /// The local ones, then those of remotes.
  const Partial<Reference>& branches() const;

 private:
  Partial<Reference> list(std::initializer_list<std::string_view> prefixes) const;

  const Workspace& workspace_;
  PureOnceMap<ContentId, std::optional<Commit>, ContentIdHash> commits_;
  Once<Partial<Reference>> tags_;
  Once<Partial<Reference>> branches_;
};

}  // namespace seamlint::git
