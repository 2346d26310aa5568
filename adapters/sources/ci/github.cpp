#include "adapters/sources/ci/github.h"

#include "adapters/core/repo/documents.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

constexpr std::string_view workflow_directory = ".github/workflows";

void read_path_filter(const Node& list, Workflow& workflow) {
  if (!list) return;
  PathFilter& filter = workflow.path_filters.emplace_back(PathFilter{&workflow, list.key, list.key_span});
  for (const Node& item : list.one_or_many()) {
    const bool is_negated = item.text.starts_with('!');
    PathFilter::Pattern pattern{&filter, literal_text(item).substr(is_negated ? 1 : 0), is_negated};
    if (contains(item.text, "${")) {
      pattern.text = Text::unknown_at(item.span);
    } else {
      pattern.glob.emplace(pattern.text.value, GlobDialect::github);
    }
    filter.patterns.push_back(std::move(pattern));
  }
}

void read_outline(Workflow& workflow) {
  const Document& document = yaml_of(*workflow.file);
  workflow.is_complete = !document.problem;
  if (document.problem) return;
  const Node& root = document.root();
  workflow.name = root["name"].text;
  const Node& events = root["on"];
  for (const Node& event : events.is_map() ? events.entries() : events.one_or_many()) {
    workflow.events.push_back(events.is_map() ? event.key : event.text);
    read_path_filter(event["paths"], workflow);
    read_path_filter(event["paths-ignore"], workflow);
  }
  for (const Node& job : root["jobs"].entries()) {
    workflow.jobs.push_back({&workflow, job.key, job["name"] ? job["name"].text : job.key, job.key_span});
    if (auto path = local_workflow_path(job["uses"])) {
      workflow.references.push_back({Reference::Kind::workflow, literal_text(job["uses"]), std::move(*path)});
    }
  }
}

}  // namespace

std::optional<std::string> local_workflow_path(const Node& uses) {
  const bool is_local = uses.text.starts_with("./") || uses.text.starts_with("$/");
  return is_local && !contains(uses.text, "${{") ? resolve_path("", uses.text.substr(2)) : std::nullopt;
}

const File* action_file(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "action.yml"));
  return file != nullptr ? file : repo.find(join_path(directory, "action.yaml"));
}

void read_github(const Repo& repo, std::deque<Workflow>& workflows) {
  std::vector<Workflow*> own;
  WorkflowsByPath by_path;
  for (const File* file : repo.files_under(workflow_directory)) {
    if (parent_path(file->path()) != workflow_directory) continue;
    if (!is_one_of(extension(file->path()), {".yml", ".yaml"})) continue;
    own.push_back(&workflows.emplace_back());
    own.back()->file = file;
    by_path[file->path()] = own.back();
  }
  parallel_for(own.size(), [&](std::size_t index) { read_outline(*own[index]); });
  parallel_for(own.size(), [&](std::size_t index) {
    if (!own[index]->is_only_called()) expand_github_legs(*own[index], by_path);
  });
}

}  // namespace seamlint::ci
