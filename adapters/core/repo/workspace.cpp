#include "adapters/core/repo/workspace.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include "adapters/core/repo/cache.h"
#include "adapters/core/tree/git_repository.h"
#include "base/disk.h"
#include "base/lists.h"
#include "base/reads.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// A repository, or why it cannot be read, or neither outside git.
struct OpenedGit {
  std::unique_ptr<GitRepository> repository;
  std::optional<Error> problem;
};

OpenedGit open_git(const std::filesystem::path& root) {
  try {
    return {GitRepository::open(root)};
  } catch (const Error& error) {
    return {nullptr, error};
  }
}

/// Runs `step`, and names its failure with what follows from it.
template <class Step>
void notice_failure(const Workspace& workspace, std::string_view consequence, Step step) {
  try {
    step();
  } catch (const Error& error) {
    workspace.notice({.message = fmt::format("{}; {}", error.what(), consequence), .help = error.help()});
  }
}

}  // namespace

struct Workspace::State {
  std::filesystem::path root;
  WorkspaceOptions options;
  std::optional<Cache> cache;
  bool is_cache_closed = false;
  Once<OpenedGit> git;
  PureOnceMap<std::string, OpenedGit> outside_gits;
  Once<const Repo*> work_tree;
  Once<const Repo*> staged;
  PureOnceMap<std::string, const Repo*> revisions;

  /// Guards the rest.
  std::mutex mutex;
  std::deque<Repo> repos;
  std::map<const Repo*, std::optional<ContentId>> commits;
  /// These two count only while the value that made them is in use.
  std::vector<std::pair<Diagnostic, MemoRef>> notices;
  using Counted = std::map<std::string, std::vector<MemoRef>, std::less<>>;
  std::map<std::pair<const Repo*, Count>, std::map<std::string, Counted>> counted;

  const OpenedGit& opened_git() const {
    return git.get([this] { return open_git(root); });
  }

  const Repo* standing_on(const std::optional<ContentId>& commit, const Repo& repo) {
    const std::lock_guard lock(mutex);
    commits[&repo] = commit;
    return &repo;
  }

  std::vector<Tally> tallies(const Repo& repo, Count kind) {
    const std::lock_guard lock(mutex);
    std::vector<Tally> found;
    for (const auto& [noun, paths] : counted[{&repo, kind}]) {
      const std::size_t count = std::ranges::count_if(
          paths, [](const auto& path) { return std::ranges::any_of(path.second, is_in_use); });
      if (count > 0) found.push_back({noun, count});
    }
    return found;
  }
};

Workspace::Workspace(std::filesystem::path root, WorkspaceOptions options)
    : state_(std::make_unique<State>()) {
  std::error_code shown_on_use;
  state_->root = std::filesystem::canonical(root, shown_on_use);
  if (shown_on_use) state_->root = std::move(root);
  state_->options = std::move(options);
  if (cache_directory()) state_->cache.emplace(*cache_directory());
}

Workspace::~Workspace() { save_cache(); }

const std::filesystem::path& Workspace::root() const { return state_->root; }

const GitRepository* Workspace::git() const { return state_->opened_git().repository.get(); }

const GitRepository& Workspace::require_git() const {
  if (const GitRepository* repository = git()) return *repository;
  throw state_->opened_git().problem.value_or(
      Error(fmt::format("`{}` is not in a git repository", root().string()),
            "a revision or the index can be read only in a clone"));
}

const Repo& Workspace::work_tree() const {
  return *state_->work_tree.get([this] {
    std::optional<ContentId> head;
    if (git() != nullptr) {
      notice_failure(*this, "the files of `HEAD` count as tracked", [&] { git()->index(); });
      notice_failure(*this, "history is not checked", [&] { head = git()->head(); });
    } else if (state_->opened_git().problem) {
      notice_failure(*this, "files are checked, but not history", [&] { require_git(); });
    }
    std::unique_ptr<Tree> tree = seamlint::work_tree(root(), git());
    if (state_->options.overlay) tree = state_->options.overlay(std::move(tree));
    return state_->standing_on(head, adopt(std::move(tree), {}));
  });
}

const Repo& Workspace::staged() const {
  return *state_->staged.get(
      [this] { return state_->standing_on(require_git().head(), adopt(index_tree(require_git()), {})); });
}

const Repo& Workspace::revision(std::string_view name) const {
  if (name != "HEAD" || require_git().head()) return at_commit(require_git().resolve(name), name);
  return *state_->revisions.get("HEAD", [this] { return &adopt(memory_tree({}), "HEAD"); });
}

const Repo& Workspace::at_commit(const ContentId& commit, std::string_view name) const {
  return *state_->revisions.get(to_hex(commit).append(name), [&] {
    try {
      const ContentId top = require_git().objects().commit(commit).tree;
      return state_->standing_on(commit, adopt(revision_tree(require_git(), top), std::string(name)));
    } catch (const ReadError& error) {
      throw Error(fmt::format("cannot read the revision `{}`: {}", name, error.what()));
    }
  });
}

const Repo& Workspace::outside(const std::filesystem::path& path) const {
  const std::filesystem::path real = existing_path(path);
  if (!is_directory(real)) return adopt(archive_tree(path), path.filename());
  const OpenedGit& its_git = state_->outside_gits.get(real, [&] { return open_git(real); });
  return adopt(seamlint::work_tree(real, its_git.repository.get()), path);
}

const Repo& Workspace::adopt(std::unique_ptr<Tree> tree, std::string origin) const {
  const std::lock_guard lock(state_->mutex);
  return state_->repos.emplace_back(*this, std::move(tree), std::move(origin));
}

std::optional<ContentId> Workspace::commit_of(const Repo& repo) const {
  const std::lock_guard lock(state_->mutex);
  return state_->commits[&repo];
}

bool Workspace::is_linted(std::string_view path) const {
  return !state_->options.is_linted || state_->options.is_linted(path);
}

std::span<const ImageSetting> Workspace::image_settings() const { return state_->options.images; }

std::optional<std::string> Workspace::cache_load(std::string_view key) const {
  return state_->cache ? state_->cache->load(key) : std::nullopt;
}

void Workspace::cache_store(std::string_view key, std::string_view bytes) const {
  if (state_->cache && !state_->is_cache_closed) state_->cache->store(key, bytes);
}

void Workspace::save_cache() const {
  if (state_->cache) state_->cache->save();
}

void Workspace::close_cache() const {
  save_cache();
  state_->is_cache_closed = true;
}

const std::optional<std::filesystem::path>& Workspace::cache_directory() const {
  return state_->options.cache_directory;
}

void Workspace::progress(std::string_view activity) const {
  if (state_->options.on_progress) state_->options.on_progress(activity);
}

void Workspace::notice(Diagnostic problem) const {
  const std::lock_guard lock(state_->mutex);
  state_->notices.emplace_back(std::move(problem), current_maker());
}

std::vector<Diagnostic> Workspace::notices() const {
  const auto identity = [](const Diagnostic& notice) {
    return std::tuple(notice.span.path(), notice.span.begin, std::string_view(notice.message));
  };
  const std::lock_guard lock(state_->mutex);
  std::erase_if(state_->notices, [](const auto& notice) { return is_forgotten(notice.second); });
  std::vector<Diagnostic> all;
  for (const auto& [notice, maker] : state_->notices) {
    if (is_in_use(maker)) all.push_back(notice);
  }
  std::ranges::sort(all, {}, identity);
  all.erase(std::ranges::unique(all, {}, identity).begin(), all.end());
  return all;
}

void Workspace::count(const Repo& repo, Count kind, std::string_view noun, std::string_view path) const {
  const std::lock_guard lock(state_->mutex);
  std::vector<MemoRef>& makers = state_->counted[{&repo, kind}][std::string(noun)][std::string(path)];
  std::erase_if(makers, is_forgotten);
  add_once(makers, current_maker());
}

std::vector<Tally> Workspace::checked(const Repo& repo) const {
  return state_->tallies(repo, Count::checked);
}
std::vector<Tally> Workspace::left_out(const Repo& repo) const {
  return state_->tallies(repo, Count::left_out);
}

}  // namespace seamlint
