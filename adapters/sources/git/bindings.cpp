#include "adapters/sources/git/bindings.h"

#include <array>
#include <ctime>

#include "adapters/core/repo/scalars.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/history.h"
#include "adapters/sources/git/shallow_watch.h"
#include "base/text.h"

namespace seamlint::git {
namespace {

using engine::Arguments;
using engine::Neighbors;

/// A reference as one tree sees it.
struct ReferenceVertex {
  enum class Kind : std::uint8_t { tag, branch };

  Kind kind;
  const Reference* reference;
  const Repo* viewpoint;
};

template <ReferenceVertex::Kind Kind>
struct ReferenceVertices : Partial<ReferenceVertex> {
  explicit ReferenceVertices(const Repo& repo) {
    const auto& commits = repo.workspace().get<Commits>();
    const Partial<Reference>& all = Kind == ReferenceVertex::Kind::tag ? commits.tags() : commits.branches();
    for (const Reference& reference : all) items.push_back({Kind, &reference, &repo});
    complete = all.complete;
  }
};

struct PastPath {
  std::string_view path;
};

void mark_history_missing(const Workspace& workspace, Neighbors& out) {
  out.mark_incomplete();
  ShallowWatch::note_missing_history(workspace);
}

template <class T>
Partial<T> watched(const Workspace& workspace, Partial<T> found) {
  if (!found.complete) ShallowWatch::note_missing_history(workspace);
  return found;
}

template <ReferenceVertex::Kind Kind>
void add_references(const Repo& repo, const Arguments& /*arguments*/, Neighbors& out) {
  const auto& vertices = repo.get<ReferenceVertices<Kind>>();
  if (!vertices.complete) mark_history_missing(repo.workspace(), out);
  out.add(vertices.items);
}

void add_commits(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const auto& history = repo.get<History>();
  const engine::Value limit = arguments["limit"];
  for (std::int64_t position = 0; limit.is_null() || position < limit.as_integer(); ++position) {
    const Commit* commit = history.commit_at(position);
    if (commit == nullptr && !history.is_complete()) mark_history_missing(repo.workspace(), out);
    if (commit == nullptr || !out.add(commit)) return;
  }
}

void add_past_paths(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const Partial<std::string>& paths = repo.get<History>().past_paths();
  if (!paths.complete) out.mark_incomplete();
  for (const std::string& path : paths) {
    if (glob_admits(arguments["glob"], path) && !out.add(PastPath{path})) return;
  }
}

std::string utc_date(const GitSignature& signature) {
  const std::time_t time = signature.time;
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

bool is_checked_out(const ReferenceVertex& branch) {
  const Reference& reference = *branch.reference;
  return !reference.is_remote && reference.workspace->require_git().current_branch() == reference.name;
}

void bind_commits(engine::Bindings& bindings) {
  bindings.type<Commit>("GitCommit")
      .property("id", [](const Commit& commit) { return to_hex(commit.id); })
      .property("short_id", &Commit::short_id)
      .property("message", &Commit::message)
      .property("summary", [](const Commit& commit) { return trim(before(commit.message, "\n")); })
      .property("time", [](const Commit& commit) { return commit.committer.time; })
      .property("date", [](const Commit& commit) { return utc_date(commit.committer); })
      .property("is_merge", [](const Commit& commit) { return commit.parents.size() > 1; })
      .edge("author", &Commit::author)
      .edge("committer", &Commit::committer)
      .edge("parent",
            [](const Commit& commit) { return watched(*commit.workspace, commit.parent_commits()); })
      .edge("changed_file",
            [](const Commit& commit) { return watched(*commit.workspace, commit.changed_files()); })
      .edge("repo", &Commit::repo);
  bindings.type<GitSignature>("GitSignature")
      .property("name", &GitSignature::name)
      .property("email", &GitSignature::email)
      .property("time", &GitSignature::time)
      .property("date", utc_date);
  bindings.type<PastPath>("GitPastPath").property("path", &PastPath::path);
}

void bind_references(engine::Bindings& bindings) {
  using Vertex = ReferenceVertex;
  bindings.types<Vertex>({"GitTag", "GitBranch"}, &Vertex::kind)
      .property("name", [](const Vertex& vertex) -> std::string_view { return vertex.reference->name; })
      .property(
          "is_reachable",
          [](const Vertex& vertex) { return vertex.viewpoint->get<History>().reaches(*vertex.reference); })
      .property("is_annotated", [](const Vertex& tag) { return tag.reference->message().has_value(); })
      .property("message", [](const Vertex& tag) { return tag.reference->message(); })
      .property("is_remote", [](const Vertex& branch) { return branch.reference->is_remote; })
      .property("is_current", is_checked_out)
      .edge("commit", [](const Vertex& vertex) { return vertex.reference->commit(); })
      .edge("repo", [](const Vertex& vertex) { return vertex.reference->repo(); });
}

}  // namespace

void bind_git(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .property("is_shallow", [](const Repo& repo) { return repo.get<History>().is_shallow(); })
      .edge("git_head", [](const Repo& repo) { return repo.get<History>().head(); })
      .edge("git_commit", add_commits)
      .edge("git_tag", add_references<ReferenceVertex::Kind::tag>)
      .edge("git_branch", add_references<ReferenceVertex::Kind::branch>)
      .edge("git_past_path", add_past_paths);
  bind_commits(bindings);
  bind_references(bindings);
}

}  // namespace seamlint::git
