#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/tree/git_index.h"
#include "adapters/core/tree/git_location.h"
#include "adapters/core/tree/git_objects.h"

namespace seamlint {

struct GitReference {
  /// In full, such as `refs/tags/v1.0`.
  std::string name;
  ContentId target{};
};

/// The git repository around a root folder, for reading only. Safe on several threads.
class GitRepository {
 public:
  /// Null outside git. Throws `Error` for a repository that cannot be read.
  static std::unique_ptr<GitRepository> open(const std::filesystem::path& root);

  GitRepository(GitLocation location, const std::filesystem::path& root);
  ~GitRepository();

  const std::filesystem::path& top() const { return location_.top; }
  /// The root's path from the top of the work tree.
  const std::string& prefix() const { return prefix_; }
  const GitObjects& objects() const;

  /// Throws `Error` if it cannot be read.
  const GitIndex& index() const;

  /// Nothing before the first commit.
  std::optional<ContentId> head() const;
  /// Nothing if `HEAD` is detached.
  std::optional<std::string> current_branch() const;
  /// The commit that a name such as `v1.0` or `HEAD~2` stands for. Throws `Error`.
  ContentId resolve(std::string_view revision) const;
  /// The newest commit that both descend from; nothing if this clone has none.
  std::optional<ContentId> merge_base(const ContentId& one, const ContentId& other) const;
  /// Those whose name starts with `prefix`, sorted by name. Symbolic ones are left out.
  std::vector<GitReference> references(std::string_view prefix) const;

  bool is_shallow() const { return !shallow_commits_.empty(); }
  /// Whether a shallow clone lacks the parents of this commit.
  bool is_shallow_boundary(const ContentId& commit) const;

  bool setting(const char* name, bool fallback) const;
  /// Empty if it is not set.
  std::string text_setting(const char* name) const;
  /// The user's own ignore patterns, then those of `info/exclude`.
  std::string private_excludes() const;
  /// The user's own attributes, then those of `info/attributes`.
  std::string private_attributes() const;

 private:
  struct State;

  std::string private_file(const char* setting, std::string_view user_file, std::string_view info_file) const;

  GitLocation location_;
  std::string prefix_;
  std::unique_ptr<State> state_;
  std::vector<ContentId> shallow_commits_;
  Once<GitIndex> index_;
};

/// How to get the history that a shallow clone lacks.
inline constexpr std::string_view shallow_clone_help =
    "run `git fetch --unshallow --tags`; in CI, set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)";

}  // namespace seamlint
