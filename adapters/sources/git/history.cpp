#include "adapters/sources/git/history.h"

#include <algorithm>

#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/past_paths.h"
#include "adapters/sources/git/shallow_watch.h"

namespace seamlint::git {
namespace {

/// Whether one of `queue` has `wanted` as an ancestor. No ancestor of `wanted` can lead to it, so the search
/// marks those as it goes, and ends when only they are left. Wrong dates cost time, but not the answer.
Truth leads_to(CommitQueue queue, const Commit& wanted) {
  std::unordered_set<const Commit*> open;
  for (const auto& [time, commit] : queue) open.insert(commit);
  std::unordered_set<const Commit*> met = open;
  std::unordered_set<const Commit*> ancestors{&wanted};
  queue.emplace(wanted.committer.time, &wanted);

  Truth answer = Truth::no;
  while (!open.empty()) {
    const Commit* commit = queue.extract(queue.begin()).mapped();
    const bool is_open = open.erase(commit) != 0;
    if (!is_open && !ancestors.contains(commit)) continue;
    const Partial<const Commit*> parents = commit->parent_commits();
    if (is_open && !parents.complete) answer = Truth::unknown;
    for (const Commit* parent : parents) {
      if (is_open && parent == &wanted) return Truth::yes;
      if (ancestors.contains(parent) || (is_open && !met.insert(parent).second)) continue;
      if (is_open) {
        open.insert(parent);
      } else {
        ancestors.insert(parent);
        open.erase(parent);
      }
      queue.emplace(parent->committer.time, parent);
    }
  }
  return answer;
}

}  // namespace

History::History(const Repo& repo) : repo_(repo) {
  const Workspace& workspace = repo.workspace();
  const std::optional<ContentId> id = workspace.commit_of(repo);
  head_ = id ? workspace.get<Commits>().find(*id) : nullptr;
  if (head_ == nullptr) {
    const bool is_unborn = !id && workspace.git() != nullptr && repo.origin().empty();
    has_gaps_ = !is_unborn;
    return;
  }
  queue_.emplace(head_->committer.time, head_);
  met_.insert(head_);
}

bool History::is_shallow() const {
  return repo_.workspace().git() != nullptr && repo_.workspace().git()->is_shallow();
}

const Partial<Reference>& History::tags() const { return repo_.workspace().get<Commits>().tags(); }

void History::enqueue_parents() const {
  if (expanded_ == walked_.size()) return;
  const Partial<const Commit*> parents = walked_[expanded_++]->parent_commits();
  has_gaps_ = has_gaps_ || !parents.complete;
  for (const Commit* parent : parents) {
    if (met_.insert(parent).second) queue_.emplace(parent->committer.time, parent);
  }
}

bool History::advance() const {
  // Parents are read only now, so that asking for five commits does not read the sixth.
  enqueue_parents();
  if (queue_.empty()) return false;
  walked_.push_back(queue_.extract(queue_.begin()).mapped());
  return true;
}

const Commit* History::commit_at(std::size_t position) const {
  const std::lock_guard lock(mutex_);
  while (walked_.size() <= position) {
    if (!advance()) return nullptr;
  }
  return walked_[position];
}

bool History::is_complete() const {
  commit_at(SIZE_MAX);
  const std::lock_guard lock(mutex_);
  return !has_gaps_;
}

Truth History::reaches(const Commit& commit) const {
  const std::lock_guard lock(mutex_);
  for (enqueue_parents(); !met_.contains(&commit); enqueue_parents()) {
    if (queue_.empty()) return has_gaps_ ? Truth::unknown : Truth::no;
    // A shallow clone is walked to its end, so that the doubt does not depend on earlier questions.
    if (queue_.begin()->first < commit.committer.time && !is_shallow()) {
      return either(leads_to(queue_, commit), has_gaps_ ? Truth::unknown : Truth::no);
    }
    advance();
  }
  return Truth::yes;
}

Truth History::reaches(const Reference& reference) const {
  return reference.commit() != nullptr ? reaches(*reference.commit()) : Truth::no;
}

const Partial<std::string>& History::past_paths() const {
  const Partial<std::string>& paths = past_paths_.get([this] { return collect_past_paths(*this); });
  if (!paths.complete) ShallowWatch::note_missing_history(repo_.workspace());
  return paths;
}

Truth History::ever_held(const std::function<bool(std::string_view path)>& is_wanted) const {
  if (std::ranges::any_of(past_paths(), is_wanted)) return Truth::yes;
  return past_paths().complete ? Truth::no : Truth::unknown;
}

}  // namespace seamlint::git
