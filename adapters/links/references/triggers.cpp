#include "adapters/links/references/triggers.h"

#include <algorithm>

#include "adapters/core/repo/documents.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/commits.h"
#include "adapters/sources/git/history.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

/// Without a remote, a repository with a branch is all that there is.
bool has_every_branch(const Workspace& workspace) {
  const Partial<git::Reference>& branches = workspace.get<git::Commits>().branches();
  if (!branches.complete || branches.items.empty()) return false;
  const GitRepository& git = workspace.require_git();
  const std::string fetched = git.text_setting("remote.origin.fetch");
  return fetched.empty() || contains(fetched, "*");
}

/// Whether `main` has gone on for a month since this tree, in which time the trunk may have been renamed.
bool is_long_past(const Repo& repo) {
  constexpr std::int64_t month = std::int64_t{30} * 24 * 60 * 60;
  const git::Commit* head = repo.get<git::History>().head();
  return head != nullptr &&
         std::ranges::any_of(repo.workspace().get<git::Commits>().branches(),
                             [&](const git::Reference& branch) {
                               return file_name(branch.name) == "main" && branch.commit() != nullptr &&
                                      branch.commit()->committer.time > head->committer.time + month;
                             });
}

}  // namespace

bool RefFilter::admits(std::string_view name) const {
  const auto last = std::find_if(rules.rbegin(), rules.rend(),
                                 [&](const IgnoreList::Rule& rule) { return rule.glob.matches(name); });
  return last != rules.rend() && !last->is_negated;
}

Truth RefFilter::has_match() const {
  const Workspace& workspace = repo_of(span).workspace();
  const auto& commits = workspace.get<git::Commits>();
  const bool is_found = std::ranges::any_of(
      key == "tags" ? commits.tags() : commits.branches(), [&](const git::Reference& reference) {
        return admits(reference.is_remote ? after(reference.name, "/") : reference.name);
      });
  if (is_found) return Truth::yes;
  const bool may_have_had_it = key == "branches" && admits("master") && is_long_past(repo_of(span));
  return has_every_branch(workspace) && !may_have_had_it ? Truth::no : Truth::unknown;
}

std::vector<RefFilter> ref_filters(const ci::Workflow& workflow) {
  std::vector<RefFilter> filters;
  if (workflow.system != ci::System::github) return filters;
  for (const Node& event : yaml_of(*workflow.file).root()["on"].entries()) {
    for (const char* key : {"branches", "tags"}) {
      const auto entries = event[key].one_or_many();
      if (entries.empty()) continue;
      RefFilter& filter =
          filters.emplace_back(RefFilter{event.key, key, entries.front().span, texts_of(event[key])});
      for (const std::string_view pattern : filter.patterns)
        filter.rules.push_back(
            {Glob(without_prefix(pattern, "!"), GlobDialect::github), pattern.starts_with('!')});
    }
  }
  return filters;
}

}  // namespace seamlint::references
