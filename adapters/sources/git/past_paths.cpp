#include "adapters/sources/git/past_paths.h"

#include <map>
#include <unordered_set>

#include "adapters/core/repo/codec.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/core/tree/walk_limit.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::git {
namespace {

/// How far back to look for a commit whose result is in the cache.
constexpr std::size_t max_commits_since_cached = 200;

/// Gathers the paths of many commits. It reads a folder again only where it has changed.
class PathCollector {
 public:
  void add(const Commit& commit) {
    const GitRepository& git = commit.workspace->require_git();
    limit_.emplace(git.objects(), std::vector{commit.tree});
    try {
      const std::optional<GitItem> root = git.objects().find(commit.tree, git.prefix());
      if (root && !root->kind) add_folder(git.objects(), root->id, top_, {});
    } catch (const std::runtime_error& error) {
      commit.workspace->notice(
          {.message = fmt::format("earlier commits could not be read: {}", error.what())});
      paths.complete = false;
    }
  }

  Partial<std::string> paths;

 private:
  /// What has been seen at one path.
  struct Seen {
    bool was_file = false;
    std::unordered_set<ContentId, ContentIdHash> folders;
    std::map<std::string, Seen> inner;
  };

  void add_folder(const GitObjects& objects, const ContentId& id, Seen& seen, const std::string& path) {
    if (!seen.folders.insert(id).second) return;
    const GitFolder items = objects.read_folder(id);
    limit_->enter(path, items);
    for (const GitItem& item : items) {
      Seen& inner = seen.inner[item.name];
      if (!item.kind) {
        if (!inner.folders.contains(item.id)) add_folder(objects, item.id, inner, join_path(path, item.name));
      } else if (!std::exchange(inner.was_file, true)) {
        paths.items.push_back(join_path(path, item.name));
      }
    }
  }

  std::optional<WalkLimit> limit_;
  Seen top_;
};

std::string past_paths_key(const Commit& commit) {
  return fmt::format("past-paths {} {}", to_hex(commit.id), commit.workspace->require_git().prefix());
}

/// The commits still to read, and the paths of all the others.
struct PathWork {
  std::vector<const Commit*> commits;
  Partial<std::string> known;
};

std::optional<PathWork> work_since_cached(const Commit& head) {
  PathWork work;
  for (const Commit* commit = &head; work.commits.size() < max_commits_since_cached;) {
    const std::optional<std::string> bytes = head.workspace->cache_load(past_paths_key(*commit));
    if (auto known = bytes ? decode<Partial<std::string>>(*bytes) : std::nullopt) {
      work.known = std::move(*known);
      return work;
    }
    work.commits.push_back(commit);
    const Partial<const Commit*> parents = commit->parent_commits();
    if (!parents.complete || parents.items.size() != 1) break;
    commit = parents.items.front();
  }
  return std::nullopt;
}

PathWork work_from_scratch(const History& history) {
  PathWork work{.known = {.complete = history.is_complete()}};
  while (const Commit* commit = history.commit_at(work.commits.size())) work.commits.push_back(commit);
  return work;
}

}  // namespace

Partial<std::string> collect_past_paths(const History& history) {
  const Commit* head = history.head();
  if (head == nullptr) return {.complete = history.is_complete()};
  // A result from a full clone must not make a shallow or partial one seem to know more.
  const bool may_use_cache = !history.is_shallow() && !head->workspace->require_git().objects().is_partial();
  std::optional<PathWork> work = may_use_cache ? work_since_cached(*head) : std::nullopt;
  if (!work) work = work_from_scratch(history);

  // Neighbouring commits share most folders, so each thread takes one stretch.
  const std::size_t count = work->commits.size();
  std::vector<PathCollector> collectors(std::min<std::size_t>(jobs(), (count + 99) / 100));
  parallel_for(collectors.size(), [&](std::size_t part) {
    for (std::size_t i = count * part / collectors.size(); i < count * (part + 1) / collectors.size(); ++i) {
      collectors[part].add(*work->commits[i]);
    }
  });

  Partial<std::string> all = std::move(work->known);
  for (PathCollector& collector : collectors) {
    all.complete = all.complete && collector.paths.complete;
    std::ranges::move(collector.paths.items, std::back_inserter(all.items));
  }
  sort_unique(all.items);
  if (all.complete && count > 0) head->workspace->cache_store(past_paths_key(*head), encode(all));
  return all;
}

}  // namespace seamlint::git
