#include "cli/driver/semver/release_choice.h"

#include <algorithm>

#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/history.h"
#include "base/text.h"
#include "cli/driver/semver/stamping.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view baseline_help =
    "pass `--baseline` with a revision, a folder, an archive or `published`";

constexpr std::size_t longest_release_branch = 5000;

bool is_on_head(const ReleaseTag& tag, const Repo& current) {
  const git::Commit* head = current.get<git::History>().head();
  const git::Commit* commit = tag.reference->commit();
  return head != nullptr && commit != nullptr && commit->tree == head->tree;
}

/// Null if no branch has a name that says so.
const Repo* main_branch(const Workspace& workspace) {
  const Partial<git::Reference>& branches = workspace.get<git::Commits>().branches();
  for (const std::string_view name : {"origin/main", "origin/master", "main", "master"}) {
    const auto found = std::ranges::find(branches, name, &git::Reference::name);
    if (found != branches.end()) return found->repo();
  }
  return nullptr;
}

/// Whether a tag is on a branch that left the main one before `current` did.
bool has_branched_off_earlier(const ReleaseTag& tag, const Repo& current) {
  const Repo* main = main_branch(current.workspace());
  if (main == nullptr) return false;
  const git::Commit* fork = tag.reference->commit();
  for (std::size_t steps = 0; main->get<git::History>().reaches(*fork) != Truth::yes; ++steps) {
    const Partial<const git::Commit*> parents = fork->parent_commits();
    if (parents.items.empty() || steps == longest_release_branch) return false;
    fork = parents.items[0];
  }
  const auto& history = current.get<git::History>();
  return fork != history.head() && history.reaches(*fork) == Truth::yes;
}

class Chooser {
 public:
  Chooser(const PackageTags& tags, const std::optional<Version>& making, const ReleaseTag* own)
      : tags_(tags), current_(*tags.package().repo), own_(own) {
    if (making) making_ = public_version(*making);
  }

  ReleaseChoice run() const {
    for (const bool wants_release : {true, false}) {
      const ReleaseTag* below = highest(wants_release, false);
      const ReleaseTag* above = highest(wants_release, true);
      // A higher tag that a release has followed is of an earlier scheme, or was a slip.
      if (above != nullptr && (below == nullptr || !follows(*below, *above)))
        return {above, reason_for(*above)};
      if (below != nullptr) return {below, reason_for(*below)};
    }
    return {};
  }

 private:
  static bool follows(const ReleaseTag& later, const ReleaseTag& earlier) {
    return later.reference->commit() != earlier.reference->commit() &&
           later.reference->repo()->get<git::History>().reaches(*earlier.reference) == Truth::yes;
  }

  const ReleaseTag* highest(bool wants_release, bool wants_above) const {
    for (const ReleaseTag& tag : tags_.all()) {
      const bool is_above = making_ && public_version(tag.version) > *making_;
      if (tag.is_release() == wants_release && is_above == wants_above && is_earlier(tag) &&
          tags_.counts(tag))
        return &tag;
    }
    return nullptr;
  }

  bool is_earlier(const ReleaseTag& tag) const {
    if (tag.reference->commit() == nullptr) return false;
    if (own_ != nullptr) {
      if (tag.version == own_->version || tag.reference->commit()->tree == own_->reference->commit()->tree)
        return false;
      // An archive of a past release has no history of its own.
      if (!is_on_head(*own_, current_)) return tag.version < own_->version;
    }
    const Truth is_behind = current_.get<git::History>().reaches(*tag.reference);
    if (is_behind == Truth::yes) return true;
    // A shallow clone cannot tell which tags are behind it, but those of later versions are not.
    if (is_behind == Truth::unknown) return !making_ || public_version(tag.version) <= *making_;
    if (making_) return public_version(tag.version) < *making_;
    return has_branched_off_earlier(tag, current_);
  }

  std::string reason_for(const ReleaseTag& tag) const {
    const std::string_view kind = tag.is_release() ? "release" : "pre-release";
    const bool is_aside = current_.get<git::History>().reaches(*tag.reference) == Truth::no;
    if (making_ && public_version(tag.version) < *making_) {
      return fmt::format("the highest {} tag below {}{}", kind, making_->text(),
                         is_aside ? ", on another branch" : "");
    }
    return fmt::format("the highest {} tag {}", kind,
                       is_aside ? "of a branch that left this history" : "that this commit descends from");
  }

  const PackageTags& tags_;
  const Repo& current_;
  std::optional<Version> making_;
  const ReleaseTag* own_;
};

}  // namespace

const ReleaseTag* own_tag(const PackageTags& tags, const std::optional<Version>& built) {
  const Package& package = tags.package();
  const std::optional<Version> in_tree = real_version(package.version);
  const std::optional<Version> declared = built ? built : in_tree;
  for (const ReleaseTag& tag : tags.all()) {
    const bool is_named = declared && public_version(*declared) == public_version(tag.version);
    // An archive that the tree cannot have made.
    if (built && is_named && built != in_tree && tags.counts(tag)) return &tag;
    if (!is_on_head(tag, *package.repo) || !tags.counts(tag)) continue;
    const bool keeps_version = !declared || is_named || declared == tags.declared_at(tag);
    if (keeps_version && !has_edited_code(*package.repo, package.directory, declared.value_or(tag.version)))
      return &tag;
  }
  return nullptr;
}

ReleaseChoice choose_release(const PackageTags& tags, const std::optional<Version>& making,
                             const ReleaseTag* own) {
  return Chooser(tags, making, own).run();
}

void fail_without_tag(const PackageTags& tags, bool has_own_tag) {
  const Workspace& workspace = tags.package().repo->workspace();
  const std::string& name = tags.package().name;
  try {
    workspace.require_git();
  } catch (const Error& error) {
    const bool is_unreadable = exists(workspace.root() / ".git");
    throw Error(fmt::format("no release tag can be read: {}", error.what()),
                is_unreadable ? error.help() : std::string(baseline_help));
  }
  if (workspace.git()->is_shallow()) {
    throw Error(fmt::format("this shallow clone has no earlier release tag of `{}`", name),
                std::string(shallow_clone_help));
  }
  if (has_own_tag) {
    throw Error(fmt::format("the only release tag of `{}` is on the very tree being checked", name),
                std::string(baseline_help));
  }
  const std::string examples = tags.pattern().empty() ? fmt::format("`v1.2.0` or `{}-v1.2.0`", name)
                                                      : fmt::format("`{}`", tags.pattern());
  throw Error(fmt::format("`{}` has no earlier release tag, such as {}", name, examples),
              fmt::format("run `git fetch --tags`, set `tag` in `[semver]`, or {}", baseline_help));
}

}  // namespace seamlint::driver
