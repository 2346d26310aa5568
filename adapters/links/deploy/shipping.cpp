#include "adapters/links/deploy/shipping.h"

#include <algorithm>
#include <string>

#include "adapters/links/deploy/deployment.h"
#include "adapters/links/deploy/entry.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using manifest::PythonProject;
using Projects = std::vector<const PythonProject*>;

/// Kept on the shipping stage.
struct Installs {
  explicit Installs(const docker::Stage& stage) {
    for (const docker::Command* command : docker::needed_commands(*stage.build)) {
      for (Install& install : installs_of(*command)) items.push_back(std::move(install));
    }
  }

  std::vector<Install> items;
};

void add_project(Projects& projects, const PythonProject* project) {
  if (project != nullptr) add_once(projects, project);
}

/// That of the nearest manifest above a file, inside its context. A nearer `requirements.txt` means none.
const PythonProject* owner_of(const docker::ImageFile& file) {
  const Repo& repo = file.source->repo();
  const std::string context = file.step != nullptr ? file.step->stage->build->context.path.value_or("") : "";
  for (std::string_view directory = parent_path(file.source->path()); is_within(directory, context);
       directory = parent_path(directory)) {
    const auto has = [&](std::string_view name) { return repo.find(join_path(directory, name)) != nullptr; };
    if (std::ranges::any_of(python_manifest_names, has)) return manifest::python_project_in(repo, directory);
    if (has("requirements.txt") || directory.empty()) break;
  }
  return nullptr;
}

/// The projects that own some Python files, with null for none. Two are enough to say that no one owns all.
void add_owner(Projects& owners, const PythonProject* owner) {
  if (owners.size() < 2) add_once(owners, owner);
}

/// Those of the files that a placement brings. Many builds copy the same ones, such as all of the repository.
class PlacementOwners {
 public:
  explicit PlacementOwners(const Repo& /*repo*/) {}

  const Projects& of(const docker::Placement& placement) const {
    return by_identity_.get(placement.identity(), [&] {
      Projects owners;
      docker::ImageFiles({&placement}).for_each("", [&](const docker::ImageFile& file) {
        if (file.source->path().ends_with(".py")) add_owner(owners, owner_of(file));
        return owners.size() < 2 && !has_item(owners, nullptr);
      });
      return owners;
    });
  }

 private:
  OnceMap<std::string, Projects> by_identity_;
};

const PythonProject* sole_owner(const docker::Stage& stage) {
  const docker::ImageFiles files = docker::ImageFiles::of(stage);
  Projects owners;
  for (const docker::Placement* placement : files.placements()) {
    if (placement->context == nullptr) continue;
    for (const PythonProject* owner : stage.build->repo->get<PlacementOwners>().of(*placement)) {
      add_owner(owners, owner);
    }
  }
  return owners.size() == 1 ? owners.front() : nullptr;
}

/// Whether a context that a needed stage reads holds a manifest besides those of `projects`.
bool has_other_projects(const docker::Build& build, const Projects& projects) {
  const auto is_other = [&](const File* file) {
    return !has_item(projects, parent_path(file->path()), &PythonProject::directory);
  };
  const auto path_of = [](const File* file) -> const std::string& { return file->path(); };
  return std::ranges::any_of(build.needed_stages(), [&](const docker::Stage* stage) {
    const std::string context = stage->build->context.path.value_or("");
    return std::ranges::any_of(python_manifest_names, [&](std::string_view name) {
      return std::ranges::any_of(paths_below(build.repo->files_named(name), context, path_of), is_other);
    });
  });
}

}  // namespace

const std::vector<Install>& installs_of(const docker::Build& build) {
  static const std::vector<Install> none;
  const auto stage = build.shipping_stage();
  return stage ? (*stage)->get<Installs>().items : none;
}

Projects projects_of(const std::vector<Install>& installs) {
  Projects projects;
  for (const Install& install : installs) add_project(projects, install.project);
  return projects;
}

Projects shipped_projects(const docker::Build& build) {
  Projects projects = projects_of(installs_of(build));
  // Finding the entry files means reading every container, so it is left out where it can add nothing.
  if (!has_other_projects(build, projects)) return projects;
  for (const Process* process : build.repo->get<Deployment>().processes_of(build)) {
    const Fact<Entry>& entry = process->get<Program>().entry;
    if (entry && entry->file) add_project(projects, owner_of(entry->file->file));
  }
  if (const auto stage = build.shipping_stage(); stage && projects.empty()) {
    add_project(projects, sole_owner(**stage));
  }
  return projects;
}

}  // namespace seamlint::deploy
