#include "cli/driver/semver/release_tag.h"

#include <algorithm>

#include "adapters/core/repo/changes.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/releases/release_tags.h"
#include "base/text.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view baseline_help =
    "pass `--baseline` with a revision, a folder, an archive or `published`";

/// Whether a tree holds all that its commit does, unchanged. New files are allowed, since a build leaves
/// some.
struct MatchesCommit {
  explicit MatchesCommit(const Repo& repo) {
    const Workspace& workspace = repo.workspace();
    const std::vector<ChangedFile> changes =
        changed_files(&workspace.at_commit(*workspace.commit_of(repo), "HEAD"), repo);
    holds =
        std::ranges::none_of(changes, [](const ChangedFile& change) { return change.old_file != nullptr; });
  }

  bool holds = false;
};

bool is_on_head(const release::VersionTag& tag, const Repo& current) {
  const git::Commit* head = current.get<git::History>().head();
  const git::Commit* commit = tag.reference->commit();
  return head != nullptr && commit->tree == head->tree;
}

/// A package with no tags of its own is released with the whole repository.
std::span<const release::VersionTag> tags_of(const Repo& current, const Package& package) {
  const auto& lines = current.get<release::ReleaseLines>();
  const release::ReleaseLine* line = lines.find(package.directory);
  if (line == nullptr) line = lines.find("");
  return line != nullptr ? std::span(line->candidates) : std::span<const release::VersionTag>();
}

[[noreturn]] void fail_without_tag(const Package& package, const GitRepository& git, bool has_own_tag) {
  if (git.is_shallow()) {
    throw Error(fmt::format("this shallow clone has no earlier release tag of `{}`", package.name),
                std::string(shallow_clone_help));
  }
  if (has_own_tag) {
    throw Error(fmt::format("the only release tag of `{}` is on the very tree being checked", package.name),
                std::string(baseline_help));
  }
  throw Error(
      fmt::format("`{0}` has no release tag, such as `v1.2.0` or `{0}-v1.2.0`, in this branch", package.name),
      fmt::format("run `git fetch --tags`, or {}", baseline_help));
}

}  // namespace

ReleaseChoice choose_release(const Repo& current, const Package& package,
                             const std::optional<Version>& built) {
  const GitRepository* git = current.workspace().git();
  if (git == nullptr) {
    try {
      current.workspace().require_git();
    } catch (const Error& error) {
      const bool is_unreadable = exists(current.workspace().root() / ".git");
      throw Error(fmt::format("no release tag can be read: {}", error.what()),
                  is_unreadable ? error.help() : std::string(baseline_help));
    }
  }

  const std::optional<Version> declared = built ? built : real_version(package.version);
  ReleaseChoice choice;
  const release::VersionTag* best = nullptr;
  for (const release::VersionTag& tag : tags_of(current, package)) {
    const bool is_release = tag.version >= tag.version.base();
    if ((best != nullptr && !is_release) || tag.reference->commit() == nullptr) continue;
    // A shallow clone cannot tell which tags are behind it, but those of later versions are not.
    const Truth is_behind = current.get<git::History>().reaches(*tag.reference);
    if (is_behind == Truth::no || (is_behind == Truth::unknown && declared && tag.version > *declared))
      continue;

    if (is_on_head(tag, current) && (built == tag.version || current.get<MatchesCommit>().holds)) {
      if (!choice.own_version) choice.own_version = tag.version.text();
      continue;
    }
    best = &tag;
    if (is_release) break;
  }
  if (best == nullptr) fail_without_tag(package, *git, choice.own_version.has_value());
  choice.baseline = best->reference->repo();
  return choice;
}

}  // namespace seamlint::driver
