#include "adapters/sources/git/removals.h"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <utility>

#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/history.h"
#include "adapters/sources/git/moves.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::git {
namespace {

constexpr std::size_t max_lineage = 120'000;
/// Of the commits about this many times N back, every Nth is looked into.
constexpr std::size_t sampling_ratio = 100;
/// Most paths that are missed went a short while ago, so these are read before all the others.
constexpr std::size_t recent_lineage = 200;
constexpr std::size_t max_branch_length = 100;
constexpr int max_renames = 8;
constexpr std::ptrdiff_t max_folder_depth = 200;
constexpr std::size_t max_past_texts = 40;

/// A commit and its first parents.
class Lineage {
 public:
  struct Member {
    ContentId commit{};
    ContentId tree{};
  };

  Lineage(const Commit* head, std::size_t limit) {
    if (head == nullptr) return;
    git_ = &head->workspace->require_git();
    try {
      for (ContentId id = head->id; members.size() < limit;) {
        const GitCommitObject commit = git_->objects().commit(id);
        members.push_back({id, commit.tree});
        if (git_->is_shallow_boundary(id)) break;
        is_whole = commit.parents.empty();
        if (is_whole) break;
        id = commit.parents.front();
      }
    } catch (const ReadError& error) {
      head->workspace->notice(
          {.message = fmt::format("earlier commits could not be read: {}", error.what())});
    }
    for (std::size_t at = 0; at < members.size(); at += 1 + at / sampling_ratio) samples_.push_back(at);
    if (!samples_.empty() && samples_.back() + 1 < members.size()) samples_.push_back(members.size() - 1);
    is_whole &= samples_.size() == members.size();
  }

  /// The position of the newest member that is seen to hold `path`. Throws `ReadError`.
  std::optional<std::size_t> last_with(std::string_view path) const {
    const auto& names = past_of(parent_path(path)).names;
    const auto found = names.find(file_name(path));
    if (found == names.end()) return std::nullopt;
    std::size_t at = found->second;
    while (at > 0 && item_at(at - 1, path)) --at;
    return at;
  }

  /// The distinct contents of a file. Throws `ReadError`.
  std::vector<ContentId> contents_of(std::string_view path, std::size_t limit) const {
    std::vector<ContentId> contents;
    for (const std::size_t at : samples_) {
      const std::optional<GitItem> item = item_at(at, path);
      if (item && item->kind == TreeEntry::Kind::file) add_once(contents, item->id);
      if (contents.size() == limit) break;
    }
    return contents;
  }

  std::vector<Member> members;
  /// Whether it goes back to the first commit, and none is passed over.
  bool is_whole = false;

 private:
  struct FolderPast {
    /// The id of each of its forms, with the newest sample that has it.
    std::vector<std::pair<std::size_t, ContentId>> forms;
    /// The same for each name that it has held.
    std::unordered_map<std::string_view, std::size_t> names;
  };

  std::optional<GitItem> item_at(std::size_t at, std::string_view path) const {
    return git_->objects().find(members[at].tree, without_suffix(join_path(git_->prefix(), path), "/"));
  }

  /// A folder changes only where the one above it does, so each is worked out from that one's past.
  const FolderPast& past_of(std::string_view directory) const {
    return folders_.get(std::string(directory), [&] {
      FolderPast past;
      const auto add = [&](std::size_t at, const std::optional<GitItem>& folder) {
        if (!folder || folder->kind || (!past.forms.empty() && past.forms.back().second == folder->id))
          return;
        past.forms.emplace_back(at, folder->id);
        for (const GitItem& item : git_->objects().folder(folder->id)) past.names.try_emplace(item.name, at);
      };
      if (directory.empty()) {
        for (const std::size_t at : samples_) add(at, item_at(at, ""));
      } else if (std::ranges::count(directory, '/') < max_folder_depth) {
        const FolderPast& outer = past_of(parent_path(directory));
        if (!outer.names.contains(file_name(directory))) return past;
        for (const auto& [at, id] : outer.forms) add(at, git_->objects().find(id, file_name(directory)));
      }
      return past;
    });
  }

  const GitRepository* git_ = nullptr;
  std::vector<std::size_t> samples_;
  PureOnceMap<std::string, FolderPast> folders_;
};

template <std::size_t Limit>
struct LineageOf : Lineage {
  explicit LineageOf(const Repo& repo) : Lineage(repo.get<History>().head(), Limit) {}
};

bool commit_holds(const Commit& commit, std::string_view path) {
  const GitRepository& git = commit.workspace->require_git();
  return git.objects().find(commit.tree, join_path(git.prefix(), path)).has_value();
}

/// The commit that removed `path` on a branch which `merge` brings in; else `merge` itself.
const Commit* remover_behind(const Commit& merge, std::string_view path) {
  const auto& commits = merge.workspace->get<Commits>();
  if (merge.parents.size() != 2) return &merge;
  const Lineage branch(commits.find(merge.parents[1]), max_branch_length);
  const std::optional<std::size_t> at = branch.last_with(path);
  return at && *at > 0 ? commits.find(branch.members[*at - 1].commit) : &merge;
}

/// The id of the commit that removed it, `never`, or `unseen`: a text that the cache can keep.
std::string search_removal(const Repo& repo, std::string_view path) {
  const Lineage* lineage = &repo.get<LineageOf<recent_lineage>>();
  std::optional<std::size_t> at = lineage->last_with(path);
  if (!at && lineage->members.size() == recent_lineage) {
    lineage = &repo.get<LineageOf<max_lineage>>();
    at = lineage->last_with(path);
  }
  if (!at || *at == 0) return lineage->is_whole ? "never" : "unseen";
  const Commit* commit = repo.workspace().get<Commits>().find(lineage->members[*at - 1].commit);
  return commit != nullptr ? to_hex(remover_behind(*commit, path)->id) : "unseen";
}

Fact<Removal> find_removal(const Repo& repo, std::string_view path) {
  const auto& history = repo.get<History>();
  if (history.head() == nullptr) return history.is_complete() ? Fact<Removal>() : unknown;
  const Workspace& workspace = repo.workspace();
  const GitRepository& git = workspace.require_git();
  try {
    if (commit_holds(*history.head(), path)) return Removal{&repo, std::string(path)};
    const std::string key =
        fmt::format("removal {} {}", to_hex(history.head()->id), join_path(git.prefix(), path));
    // A result from a full clone must not make a shallow one seem to know more, nor the other way round.
    std::optional<std::string> found = git.is_shallow() ? std::nullopt : workspace.cache_load(key);
    if (!found) {
      found = search_removal(repo, path);
      if (!git.is_shallow()) workspace.cache_store(key, *found);
    }
    if (*found == "never") return std::nullopt;
    const Commit* commit = *found != "unseen" ? workspace.get<Commits>().find(git.resolve(*found)) : nullptr;
    if (commit != nullptr) return Removal{&repo, std::string(path), commit};
  } catch (const ReadError& error) {
    workspace.notice({.message = fmt::format("earlier commits could not be read: {}", error.what())});
  }
  return unknown;
}

struct Removals {
  explicit Removals(const Repo& /*repo*/) {}

  OnceMap<std::string, Fact<Removal>> by_path;
  /// Null stands for the change that is not committed yet.
  OnceMap<const Commit*, std::unique_ptr<Moves>> moves;
};

std::unique_ptr<Moves> moves_in(const Commit* commit, const Repo& repo) {
  if (commit == nullptr) return std::make_unique<Moves>(repo.get<History>().head()->repo(), repo);
  const Partial<const Commit*> parents = commit->parent_commits();
  if (parents.items.empty()) return nullptr;
  std::vector<const File*> added;
  for (const ChangedFile& change : commit->changed_files()) {
    if (change.old_file == nullptr) added.push_back(change.new_file);
  }
  return std::make_unique<Moves>(parents.items.front()->repo(), commit->repo(), std::move(added));
}

}  // namespace

const std::optional<std::string>& Removal::moved_to() const {
  return destination.get([&]() -> std::optional<std::string> {
    const Removal* step = this;
    for (int count = 0; step != nullptr && count < max_renames; ++count) {
      const auto& moves =
          repo->get<Removals>().moves.get(step->commit, [&] { return moves_in(step->commit, *repo); });
      std::optional<std::string> next = moves ? moves->destination_of(step->path) : std::nullopt;
      if (!next || repo->exists(*next) == Truth::yes) return next;
      step = removal_of(*repo, *next).value_or(nullptr);
    }
    return std::nullopt;
  });
}

std::string Removal::description() const {
  const std::string change = commit != nullptr ? "commit " + commit->short_id() : "this change";
  return moved_to() ? fmt::format("{} moved it to `{}`", change, *moved_to()) : change + " deleted it";
}

Fact<const Removal*> removal_of(const Repo& repo, std::string_view path) {
  const Fact<Removal>& removal =
      repo.get<Removals>().by_path.get(std::string(path), [&] { return find_removal(repo, path); });
  if (removal) return &*removal;
  return removal.is_unknown() ? unknown : Fact<const Removal*>();
}

std::vector<std::string> past_texts(const File& file) {
  std::vector<std::string> texts;
  try {
    for (const ContentId& id :
         file.repo().get<LineageOf<recent_lineage>>().contents_of(file.path(), max_past_texts))
      texts.push_back(file.repo().workspace().require_git().objects().blob(id));
  } catch (const ReadError&) {
    // A partial clone lacks old contents, which are only ever further evidence.
    return texts;
  }
  return texts;
}

}  // namespace seamlint::git
