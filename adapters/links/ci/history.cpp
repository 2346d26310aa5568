#include "adapters/links/ci/history.h"

#include "adapters/sources/git/history.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

/// The service updates hooks at least every quarter, so one that is in use shows up among these.
constexpr std::size_t recent_commits = 2'000;

}  // namespace

Truth matched_earlier(const ci::PathFilter::Pattern& pattern) {
  if (!pattern.glob || pattern.glob->is_odd()) return Truth::unknown;
  const auto& history = pattern.filter->workflow->file->repo().get<git::History>();
  return history.ever_held([&](std::string_view path) { return pattern.glob->matches(path); });
}

bool has_pre_commit_ci_commit(const Repo& repo) {
  const auto& history = repo.get<git::History>();
  for (std::size_t position = 0; position < recent_commits; ++position) {
    const git::Commit* commit = history.commit_at(position);
    if (commit == nullptr) break;
    if (contains(commit->author.name, "pre-commit-ci") || commit->message.starts_with("[pre-commit.ci]"))
      return true;
  }
  return false;
}

}  // namespace seamlint::ci_links
