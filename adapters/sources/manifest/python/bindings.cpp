#include "adapters/sources/manifest/python/bindings.h"

#include <array>

#include "adapters/core/repo/roles.h"
#include "adapters/sources/manifest/bindings.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/manifest/python/lock.h"
#include "adapters/sources/manifest/python/poetry_hash.h"
#include "adapters/sources/manifest/python/uv_workspace.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::manifest {
namespace {

using engine::Arguments;
using engine::Neighbors;

/// Each requirement of the name is set against each of them.
constexpr std::size_t max_locked_versions = 100;

struct ProjectLock {
  const PythonProject* project;
  const PythonLock* lock;
  Once<Partial<Requirement>> inputs;
};

struct ProjectLocks {
  explicit ProjectLocks(const PythonProject& project) {
    for (const PythonLock* lock : locks_of(project)) all.push_back({&project, lock});
  }

  std::vector<ProjectLock> all;
};

std::string_view standard_field_of(const Requirement& requirement) {
  constexpr std::array<std::string_view, 4> fields = {"dependencies", "optional-dependencies",
                                                      "dependency-groups", "requires"};
  return fields.at(static_cast<std::size_t>(requirement.kind));
}

void add_requirements(const PythonProject& project, const Arguments& arguments, Neighbors& out) {
  const engine::Value wanted = arguments["kind"];
  const auto is_wanted = [&](Requirement::Kind kind) {
    return wanted.is_null() || wanted.as_string() == name_of(kind);
  };
  if ((is_wanted(Requirement::Kind::runtime) && !project.knows_dependencies) ||
      (is_wanted(Requirement::Kind::extra) && !project.knows_extra_requirements)) {
    out.mark_incomplete();
  }
  for (const Requirement& requirement : project.requirements) {
    if (is_wanted(requirement.kind) && !out.add(requirement)) return;
  }
}

void add_shipped_files(const PythonProject& project, const Arguments& arguments, Neighbors& out) {
  const engine::Value name = arguments["name"];
  for (const ShippedFile& shipped : project.get<Layout>().files) {
    if ((name.is_null() || file_name(shipped.file->path()) == name.as_string()) && !out.add(shipped)) return;
  }
}

void add_locked_packages(const ProjectLock& view, const Arguments& arguments, Neighbors& out) {
  if (!view.lock->packages.complete) out.mark_incomplete();
  const engine::Value name = arguments["name"];
  const auto found =
      name.is_null() ? std::span(view.lock->packages.items) : view.lock->find(name.as_string());
  if (!name.is_null() && found.size() > max_locked_versions) return out.mark_incomplete();
  out.add(found);
}

const StatedVersion* static_version_of(const PythonProject& project) {
  const bool is_static =
      project.version && parent_path(project.version->span.path()) == project.directory &&
      is_one_of(file_name(project.version->span.path()), {"pyproject.toml", "setup.cfg", "setup.py"});
  return is_static ? &*project.version : nullptr;
}

/// A folder of tests or docs with a lock file of its own is kept up as a project.
bool is_auxiliary(const PythonProject& project) {
  const Repo& repo = project.repo();
  const Role role = role_of(repo, project.directory);
  if (role == Role::product) return false;
  const bool is_locked = repo.find(join_path(project.directory, "uv.lock")) != nullptr ||
                         repo.find(join_path(project.directory, "poetry.lock")) != nullptr;
  const bool is_kept_up =
      is_locked && role <= Role::test && role_of(repo, parent_path(project.directory)) == Role::product;
  if (is_kept_up) return false;
  repo.left_out("auxiliary Python project", project.directory);
  return true;
}

void bind_project_type(engine::Bindings& bindings) {
  using Project = PythonProject;
  bindings.extend<Project>()
      .property("is_distribution", &Project::is_distribution)
      .property("is_auxiliary", is_auxiliary)
      .property("is_package", &Project::is_package)
      .property("has_build_system", &Project::has_build_system)
      .property("build_backend", [](const Project& project) { return unless_empty(project.build_backend); })
      .property("poetry_hashes", poetry_hashes)
      .property("dynamic", &Project::dynamic)
      .property("source_roots", [](const Project& project) { return &project.get<Layout>().source_roots; })
      .edge("uv_source",
            [](const Project& project, const Arguments& arguments) {
              return find_uv_source(project, arguments["name"].as_string());
            })
      .edge("static_version", static_version_of)
      .edge("requires_python", &Project::requires_python)
      .edge("requirement", add_requirements)
      .edge("extra", &Project::extras)
      .edge("group", &Project::groups)
      .edge("entry_point", &Project::entry_points)
      .edge("named_path", &Project::named_paths)
      .edge("shipped_package", [](const Project& project) { return &project.get<Layout>().packages; })
      .edge("shipped_file", add_shipped_files)
      .edge("workspace_root", [](const Project& project) { return &workspace_root(project); })
      .edge("workspace_member", [](const Project& project) { return &project.get<UvWorkspace>().members; })
      .edge("member_directory",
            [](const Project& project) { return &project.get<UvWorkspace>().directories; })
      .edge("lock", [](const Project& project) { return &project.get<ProjectLocks>().all; });
}

void bind_requirements(engine::Bindings& bindings) {
  bindings.type<Requirement>("PythonRequirement")
      .located(&Requirement::span)
      .property("name", &Requirement::name)
      .property("extras", &Requirement::extras)
      .property("range", &Requirement::range)
      .property("pin", &Requirement::pin)
      .property("marker", [](const Requirement& requirement) { return unless_empty(requirement.marker); })
      .property("kind", &Requirement::kind)
      .property("field", standard_field_of)
      .property("section", [](const Requirement& requirement) { return unless_empty(requirement.section); })
      .property("origin", &Requirement::origin)
      .edge("joint", [](const Requirement& requirement) {
        return requirement.joint ? requirement.joint.get() : &requirement;
      });
  bindings.type<RequirementSection>("PythonRequirementSection")
      .located(&RequirementSection::span)
      .property("name", &RequirementSection::name)
      .property("origin", &RequirementSection::origin);
  bindings.type<RequirementsFile>("RequirementsFile")
      .located([](const RequirementsFile& list) { return list.file->whole(); })
      .edge("requirement", &RequirementsFile::requirements);
}

void bind_contents(engine::Bindings& bindings) {
  bindings.type<EntryPoint>("PythonEntryPoint")
      .located(&EntryPoint::span)
      .property("group", &EntryPoint::group)
      .property("name", &EntryPoint::name)
      .property("module_name", &EntryPoint::module)
      .property("attribute", [](const EntryPoint& entry) { return unless_empty(entry.attribute); });
  bindings.type<NamedPath>("ManifestPath")
      .located(&NamedPath::span)
      .property("role", &NamedPath::role)
      .property("text", &NamedPath::text)
      .property("exists", &NamedPath::exists);
  bindings.type<ShippedPackage>("PythonShippedPackage")
      .property("name", &ShippedPackage::name)
      .property("normalized_name", [](const ShippedPackage& package) { return normalize_name(package.name); })
      .property("path", &ShippedPackage::path);
  bindings.type<ShippedFile>("PythonShippedFile")
      .located([](const ShippedFile& shipped) { return shipped.file->whole(); })
      .property("module_name", &ShippedFile::module);
  bindings.type<UvSource>("UvSource").located(&UvSource::span).property("name", &UvSource::name);
  bindings.type<MemberDirectory>("UvMemberDirectory")
      .located(&MemberDirectory::span)
      .property("path", &MemberDirectory::path)
      .property("has_pyproject", &MemberDirectory::has_pyproject);
}

void bind_locks(engine::Bindings& bindings) {
  bindings.type<ProjectLock>("PythonProjectLock")
      .located([](const ProjectLock& view) { return view.lock->file->whole(); })
      .property("tool", [](const ProjectLock& view) { return view.lock->tool; })
      .property("writer", [](const ProjectLock& view) { return &view.lock->writer; })
      .edge("content_hash", [](const ProjectLock& view) { return &view.lock->content_hash; })
      .edge("package", add_locked_packages)
      .edge("entry", [](const ProjectLock& view) { return view.lock->entry_of(*view.project); })
      .edge("input", [](const ProjectLock& view) {
        return &view.inputs.get([&] { return view.lock->inputs_from(*view.project); });
      });
  bindings.type<LockedPackage>("PythonLockedPackage")
      .located(&LockedPackage::span)
      .property("name", &LockedPackage::name)
      .property("version", &LockedPackage::version)
      .edge("dependency", &LockedPackage::dependencies)
      .edge("recorded_requirement", &LockedPackage::recorded);
}

}  // namespace

void bind_python_projects(engine::Bindings& bindings) {
  bind_project_type(bindings);
  bind_requirements(bindings);
  bind_contents(bindings);
  bind_locks(bindings);
}

}  // namespace seamlint::manifest
