#include "adapters/sources/ci/model.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "adapters/sources/ci/github.h"
#include "adapters/sources/ci/gitlab.h"
#include "adapters/sources/ci/limits.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

std::vector<OtherSystem> find_other_systems(const Repo& repo) {
  std::vector<OtherSystem> found;
  for (const auto& row : embedded_table("adapters/sources/ci/ci-systems.tsv")) {
    const std::string_view place = row[1];
    const auto files =
        place.ends_with('/') ? repo.files_under(without_suffix(place, "/")) : repo.files_named(place);
    const auto file =
        std::find_if(files.begin(), files.end(), [](const File* one) { return one->is_linted(); });
    if (file != files.end()) found.push_back({row[0], *file});
  }
  return found;
}

/// A leg belongs to its own job and to each job that calls it, which may lie in other workflows.
void give_legs_to_jobs(std::deque<Workflow>& workflows) {
  std::unordered_map<const Job*, std::vector<const Leg*>> legs;
  for (const Workflow& workflow : workflows) {
    for (const Leg& leg : workflow.legs) {
      legs[leg.job].push_back(&leg);
      for (const Job* caller : leg.callers) legs[caller].push_back(&leg);
    }
  }
  for (Workflow& workflow : workflows) {
    for (Job& job : workflow.jobs) job.legs = std::move(legs[&job]);
  }
}

bool serves_other_repositories(const Workflow& workflow) {
  const auto has_legs = [](const Job& job) { return !job.legs.empty(); };
  return workflow.is_only_called() && std::ranges::none_of(workflow.jobs, has_legs);
}

}  // namespace

std::string_view name_of(System system) { return system == System::github ? "github" : "gitlab"; }

const Repo& Leg::repo() const { return job->workflow->file->repo(); }

Step& Leg::add_step(Span span, Context context) {
  spend(repo(), sizeof(Step));
  Step& step = steps.emplace_back();
  step.leg = this;
  step.index = steps.size() - 1;
  step.span = span;
  step.context = std::move(context);
  step.context.step = &step;
  return step;
}

void Model::read_workflows(const Repo& repo) {
  try {
    read_github(repo, storage_);
    read_gitlab(repo, storage_);
  } catch (const OverBudget&) {
    for (Workflow& workflow : storage_) {
      workflow.legs.clear();
      workflow.is_complete = false;
      OverBudget::notice(*workflow.file);
    }
  }
}

Model::Model(const Repo& repo) : other_systems(find_other_systems(repo)) {
  read_workflows(repo);
  give_legs_to_jobs(storage_);
  jobs.complete = other_systems.empty();
  for (const OtherSystem& system : other_systems) {
    repo.left_out(fmt::format("{} configuration", system.name), system.file->path());
  }
  for (const Workflow& workflow : storage_) {
    files.push_back(workflow.file);
    add_all(files, workflow.parts);
    if (serves_other_repositories(workflow)) {
      repo.left_out("uncalled workflow", workflow.file->path());
      continue;
    }
    repo.checked("CI workflow", workflow.file->path());
    workflows.push_back(&workflow);
    jobs.complete &= workflow.is_complete;
    for (const Job& job : workflow.jobs) jobs.items.push_back(&job);
    for (const Leg& leg : workflow.legs) {
      legs.items.push_back(&leg);
      legs.complete &= leg.is_complete;
      add_all(files, leg.action_files);
    }
  }
  legs.complete &= jobs.complete;
  sort_unique(files);
  std::ranges::sort(files, {}, &File::path);
}

}  // namespace seamlint::ci
