#include "adapters/links/deploy/image/bindings.h"

#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/builds.h"
#include "adapters/links/deploy/deployment.h"
#include "adapters/links/deploy/image/copies.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/deploy/image/needs.h"
#include "adapters/links/deploy/image/outputs.h"
#include "adapters/links/deploy/image/script_imports.h"
#include "adapters/links/deploy/image/system.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

struct Traces {
  explicit Traces(const Repo& repo) {
    const std::deque<docker::Build>& builds = repo.get<Builds>().all();
    parallel_for(builds.size(), [&](std::size_t index) {
      for (const docker::Stage* stage : builds[index].needed_stages()) Trace::of(*stage);
    });
    const std::deque<Process>& processes = repo.get<Deployment>().processes();
    parallel_for(processes.size(), [&](std::size_t index) { Trace::of(processes[index]); });
    for (const docker::Build& build : builds) {
      for (const docker::Stage* stage : build.needed_stages()) all.push_back(&Trace::of(*stage));
    }
    for (const Process& process : processes) all.push_back(&Trace::of(process));
  }

  std::vector<const Trace*> all;
};

std::vector<const java::Project*> compiled_projects(const Run& run) {
  std::vector<const java::Project*> projects;
  for (const PlacedProject& placed : java_projects_of(run.command, run.moment.contents())) {
    projects.push_back(placed.project);
  }
  return projects;
}

/// The project in whose output folder a literal source lies.
const java::Project* project_of_input(const docker::Input& input) {
  const std::optional<docker::Context> context = docker::Context::of(input);
  return context ? java::project_that_writes(context->repo(), context->repo_path(input.path)) : nullptr;
}

Fact<std::string> archive_path(const java::Project& project) {
  if (!project.archive) return project.archive;
  return join_path(project.directory, *project.archive);
}

void bind_java_projects(engine::Bindings& bindings) {
  bindings.type<java::Project>("JavaProject")
      .located([](const java::Project& project) { return project.file->whole(); })
      .property("tool", &java::Project::tool)
      .property("archive", archive_path)
      .property("has_other_archives", &java::Project::has_other_archives)
      .property("has_toolchain", &java::Project::has_toolchain)
      .edge("release", &java::Project::release);
  bindings.type<java::Release>("JavaRelease")
      .located(&java::Release::span)
      .property("version", [](const java::Release& release) {
        return Version({static_cast<std::uint64_t>(release.number)});
      });
}

}  // namespace

void bind_images(engine::Bindings& bindings) {
  bind_java_projects(bindings);
  bindings.extend<Repo>().edge("image_trace",
                               [](const Repo& repo) -> const auto& { return repo.get<Traces>().all; });
  bindings.extend<docker::Stage>().edge("trace",
                                        [](const docker::Stage& stage) { return &Trace::of(stage); });
  bindings.extend<Process>()
      .edge("trace", [](const Process& process) { return &Trace::of(process); })
      .edge("script_import", script_imports_of);
  bindings.extend<docker::Input>()
      .property("is_in_stage", is_in_its_stage)
      .edge("origin_absence", absence_of_origin)
      .edge("java_project", project_of_input);
  bindings.type<Trace>("ImageTrace")
      .property("description", &Trace::description)
      .edge("stage", &Trace::stage)
      .edge("process", &Trace::process)
      .edge("run", &Trace::runs)
      .edge("user", &Trace::users);
  bindings.type<Run>("ImageRun")
      .located([](const Run& run) { return run.command.span; })
      .property("phase", &Run::phase)
      .property("is_certain", [](const Run& run) { return run.command.is_certain(); })
      .edge("command", &Run::command)
      .edge("target", targets_of)
      .edge("tool", tools_of)
      .edge("install_input", install_inputs_of)
      .edge("compiled_project", compiled_projects)
      .edge("started_project", started_project);
  bindings.type<Need>("ImageNeed")
      .located(&Need::span)
      .property("kind", &Need::kind)
      .property("name", &Need::name)
      .property("is_met", &Need::is_met)
      .property("is_required", &Need::is_required)
      .property("is_copied", &Need::is_copied)
      .property("has_kin", has_kin)
      .edge("excluded_by", exclusion_of);
  bindings.type<UserUse>("ImageUserUse")
      .located(&UserUse::span)
      .property("name", [](const UserUse& use) { return if_known(use.name); })
      .property("is_owner", &UserUse::is_owner)
      .property("exists", [](const UserUse& use) { return has_user(use.moment.contents(), use.name); });
}

}  // namespace seamlint::deploy
