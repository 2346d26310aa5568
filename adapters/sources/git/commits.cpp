#include "adapters/sources/git/commits.h"

#include <map>

#include "adapters/core/tree/git_repository.h"
#include "adapters/core/tree/walk_limit.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::git {
namespace {

const GitTagTarget& peel(const Reference& reference) {
  return reference.peeled.get([&]() -> GitTagTarget {
    try {
      return reference.workspace->require_git().objects().tag_target(reference.target);
    } catch (const ReadError& error) {
      reference.workspace->notice(
          {.message = fmt::format("`{}` could not be read: {}", reference.name, error.what())});
      return {};
    }
  });
}

/// Compares two commits, and enters only the folders that differ.
class CommitComparison {
 public:
  CommitComparison(const Commit* before, const Commit& after)
      : before_(before), after_(after), git_(after.workspace->require_git()) {}

  std::vector<ChangedFile> changes() && {
    compare({}, root_of(before_), root_of(&after_));
    std::ranges::sort(changes_, {}, &ChangedFile::path);
    return std::move(changes_);
  }

 private:
  using Side = std::optional<GitItem>;

  Side root_of(const Commit* commit) const {
    return commit != nullptr ? git_.objects().find(commit->tree, git_.prefix()) : std::nullopt;
  }

  static const File* file_at(const Commit* commit, const Side& item, const std::string& path) {
    if (!item || !item->kind || item->kind == TreeEntry::Kind::submodule) return nullptr;
    const TreeEntry* entry = commit->repo().tree().find(path);
    return entry != nullptr ? &commit->repo().file_for(*entry) : nullptr;
  }

  void compare(const std::string& path, const Side& old_item, const Side& new_item) {
    if (old_item && new_item && old_item->id == new_item->id && old_item->kind == new_item->kind) return;
    const ChangedFile change{file_at(before_, old_item, path), file_at(&after_, new_item, path)};
    if (change.old_file != nullptr || change.new_file != nullptr) changes_.push_back(change);

    std::map<std::string_view, std::pair<Side, Side>> inner;
    for (const GitItem& item : items_in(path, old_item)) inner[item.name].first = item;
    for (const GitItem& item : items_in(path, new_item)) inner[item.name].second = item;
    for (const auto& [name, sides] : inner) compare(join_path(path, name), sides.first, sides.second);
  }

  std::span<const GitItem> items_in(std::string_view path, const Side& item) const {
    if (!item || item->kind) return {};
    const GitFolder& items = git_.objects().folder(item->id);
    limit_.enter(path, items);
    return items;
  }

  const Commit* before_;
  const Commit& after_;
  const GitRepository& git_;
  std::vector<ChangedFile> changes_;
  WalkLimit limit_{git_.objects(), {after_.tree, (before_ != nullptr ? *before_ : after_).tree}};
};

}  // namespace

std::string Commit::short_id() const { return to_hex(id).substr(0, 10); }

const Repo& Commit::repo() const { return workspace->at_commit(id, short_id()); }

Partial<const Commit*> Commit::parent_commits() const {
  if (workspace->require_git().is_shallow_boundary(id)) return {.complete = false};
  Partial<const Commit*> found;
  for (const ContentId& parent : parents) {
    const Commit* commit = workspace->get<Commits>().find(parent);
    if (commit != nullptr) found.items.push_back(commit);
  }
  found.complete = found.items.size() == parents.size();
  return found;
}

Partial<ChangedFile> Commit::changed_files() const {
  // Without its parent, a commit would seem to add every file.
  const Partial<const Commit*> earlier = parent_commits();
  if (!earlier.complete) return {.complete = false};
  try {
    return {CommitComparison(earlier.items.empty() ? nullptr : earlier.items.front(), *this).changes()};
  } catch (const std::runtime_error& error) {
    workspace->notice(
        {.message = fmt::format("the changes of a commit could not be read: {}", error.what())});
    return {.complete = false};
  }
}

const Commit* Reference::commit() const {
  const std::optional<ContentId>& id = peel(*this).commit;
  return id ? workspace->get<Commits>().find(*id) : nullptr;
}

const Repo* Reference::repo() const {
  return commit() != nullptr ? &workspace->at_commit(commit()->id, name) : nullptr;
}

const std::optional<std::string>& Reference::message() const { return peel(*this).message; }

const Commit* Commits::find(const ContentId& id) const {
  const std::optional<Commit>& commit = commits_.get(id, [&]() -> std::optional<Commit> {
    try {
      return Commit{workspace_.require_git().objects().commit(id), &workspace_, id};
    } catch (const ReadError& error) {
      workspace_.notice(
          {.message = fmt::format("the commit `{}` could not be read: {}", to_hex(id), error.what())});
      return std::nullopt;
    }
  });
  return commit ? &*commit : nullptr;
}

const Partial<Reference>& Commits::tags() const {
  return tags_.get([this] { return list({"refs/tags/"}); });
}

const Partial<Reference>& Commits::branches() const {
  return branches_.get([this] { return list({"refs/heads/", "refs/remotes/"}); });
}

Partial<Reference> Commits::list(std::initializer_list<std::string_view> prefixes) const {
  const GitRepository* git = workspace_.git();
  if (git == nullptr) return {.complete = false};
  Partial<Reference> found{.complete = !git->is_shallow()};
  for (const std::string_view prefix : prefixes) {
    for (const GitReference& reference : git->references(prefix)) {
      found.items.push_back(
          {reference.name.substr(prefix.size()), &workspace_, reference.target, prefix == "refs/remotes/"});
    }
  }
  return found;
}

}  // namespace seamlint::git
