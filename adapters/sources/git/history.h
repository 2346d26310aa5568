#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "adapters/sources/git/commits.h"

namespace seamlint::git {

/// The newest first, and of equal dates the first that was added.
using CommitQueue = std::multimap<std::int64_t, const Commit*, std::greater<>>;

/// The commits that lead to one tree, read only as far as asked: `repo.get<git::History>()`.
/// A folder, an archive and a tree outside git have an unknown history.
class History {
 public:
  explicit History(const Repo& repo);

  /// The tree's own commit, or `HEAD` for the work tree and the index. Null if there is none.
  const Commit* head() const { return head_; }
  bool is_shallow() const;
  /// All tags of the repository, reachable or not.
  const Partial<Reference>& tags() const;

  /// In the order of `git log`; null past the last.
  const Commit* commit_at(std::size_t position) const;
  /// Whether the last commit is the true beginning. Reads them all.
  bool is_complete() const;

  /// Whether it is `head()` or an ancestor. This reads back to about the commit's date, so ask for recent
  /// tags first, and only for those that matter.
  Truth reaches(const Commit& commit) const;
  Truth reaches(const Reference& reference) const;

  /// Every path that a file has had in these commits, sorted. The first use reads the whole history.
  const Partial<std::string>& past_paths() const;
  Truth ever_held(const std::function<bool(std::string_view path)>& is_wanted) const;

 private:
  /// Adds one commit to `walked_`; false at the end.
  bool advance() const;
  /// Queues the parents of the last commit walked, if that is still to do.
  void enqueue_parents() const;

  const Repo& repo_;
  const Commit* head_ = nullptr;
  Once<Partial<std::string>> past_paths_;

  /// Guards the rest.
  mutable std::mutex mutex_;
  mutable std::vector<const Commit*> walked_;
  mutable CommitQueue queue_;
  mutable std::unordered_set<const Commit*> met_;
  mutable std::size_t expanded_ = 0;
  mutable bool has_gaps_ = false;
};

}  // namespace seamlint::git
