#include "adapters/links/project/presence.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/links/project/providers.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/python/module.h"
#include "adapters/sources/python/standard_library.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::project {
namespace {

using manifest::Layout;
using manifest::PythonProject;

bool is_module_file(std::string_view path) {
  return is_one_of(extension(path), {".py", ".pyi", ".pyx", ".so", ".pyd"});
}

/// The names that can be imported with some directory of a tree on the path.
struct TopLevelNames {
  explicit TopLevelNames(const Repo& repo) {
    std::unordered_set<std::string_view> seen;
    for (const File* file : repo.files()) {
      if (!is_module_file(file->path())) continue;
      for (std::string_view path = file->path(); !path.empty() && seen.insert(path).second;
           path = parent_path(path)) {
        if (repo.find(join_path(parent_path(path), "__init__.py")) == nullptr)
          names.insert(before(file_name(path), "."));
      }
    }
  }

  std::unordered_set<std::string_view> names;
};

/// Whether the build makes or moves modules in ways that the manifest's package lists do not show.
bool builds_other_modules(const PythonProject& project) {
  const auto is_set = [&](std::string_view keyword) { return !project.setup_py[keyword].key.empty(); };
  const Node& hatch = project.hatch("build");
  const auto forces_untracked = [&](const Node& table) {
    return std::ranges::any_of(table["force-include"].entries(), [&](const Node& entry) {
      const std::optional<std::string> path = resolve_path(project.directory, entry.key);
      return !path || project.repo().exists(*path) != Truth::yes;
    });
  };
  return is_one_of(before(project.build_backend, "."), {"maturin", "scikit_build_core", "mesonpy"}) ||
         project.tool("maturin") || project.tool("scikit-build") ||
         project.tool("setuptools")["ext-modules"] || project.tool("setuptools-rust") ||
         project.tool("poetry")["build"] || forces_untracked(hatch) ||
         forces_untracked(hatch["targets"]["wheel"]) || is_set("ext_modules") || is_set("rust_extensions") ||
         std::ranges::any_of(project.requirements, [](const manifest::Requirement& requirement) {
           return requirement.kind == manifest::Requirement::Kind::build &&
                  requirement.name == "scikit-build";
         });
}

struct Build {
  explicit Build(const PythonProject& project) : makes_other_modules(builds_other_modules(project)) {}

  bool makes_other_modules;
};

/// `place` is a module's path without an ending.
Truth module_is_at(const Repo& repo, const std::string& place) {
  if (repo.find(place + ".py") != nullptr) return Truth::yes;
  const auto inside = repo.files_under(place);
  if (std::ranges::any_of(inside, [](const File* file) { return is_module_file(file->path()); }))
    return Truth::yes;

  // `/` follows `.`, so these are all that start with the place and a dot.
  const auto all = repo.files_under(parent_path(place));
  const bool may_be_compiled = std::any_of(
      std::ranges::lower_bound(all, place + ".", {}, &File::path),
      std::ranges::lower_bound(all, place + "/", {}, &File::path),
      [](const File* file) { return is_module_file(file->path()) || file->path().ends_with(".py.in"); });
  const bool may_be_generated =
      repo.exists(place + ".py") != Truth::no || repo.exists(place + "/__init__.py") != Truth::no;
  return may_be_compiled || may_be_generated ? Truth::unknown : Truth::no;
}

Truth project_has_module(const PythonProject& project, std::string_view module) {
  Truth found = project.get<Build>().makes_other_modules ? Truth::unknown : Truth::no;
  for (const std::string& place : project.get<Layout>().places_of(module)) {
    found = either(found, module_is_at(project.repo(), place));
  }
  return found;
}

}  // namespace

Truth is_in_repository(const PythonProject& project, std::string_view top_level) {
  if (project.get<Layout>().find_source(top_level) != nullptr) return Truth::yes;
  if (project.repo().get<TopLevelNames>().names.contains(top_level)) return Truth::yes;
  return project_has_module(project, top_level);
}

bool EntryTarget::is_in_own_package() const {
  const Layout& layout = project->get<Layout>();
  if (layout.package_holding(entry->module) != nullptr) return true;

  const std::string_view top_level = before(entry->module, ".");
  const bool is_named_alike = manifest::normalize_name(top_level) == manifest::normalize_name(project->name);
  const bool is_ours = layout.find_source(top_level) != nullptr ||
                       (is_named_alike && project_has_module(*project, top_level) == Truth::yes);
  // Distributions share a namespace, as `poetry` does with `poetry-core`.
  return is_ours && std::ranges::none_of(project->get<Providers>().required(top_level, Provision::likely),
                                         [](const manifest::Requirement* requirement) {
                                           return requirement->kind == manifest::Requirement::Kind::runtime;
                                         });
}

Truth EntryTarget::module_exists() const {
  const Truth found = project_has_module(*project, entry->module);
  if (found != Truth::no || is_in_own_package()) return found;
  const std::string_view top_level = before(entry->module, ".");
  if (python::is_standard_module(top_level)) return Truth::yes;
  const bool is_elsewhere = project_has_module(*project, top_level) != Truth::yes &&
                            is_in_repository(*project, top_level) != Truth::no;
  return is_elsewhere ? Truth::unknown : Truth::no;
}

std::vector<commands::Absence> EntryTarget::absences() const {
  std::vector<commands::Absence> found;
  for (const std::string& place : project->get<Layout>().places_of(entry->module)) {
    if (module_is_at(project->repo(), place) != Truth::no) return {};
    found.push_back({&project->repo(), place + ".py"});
    found.push_back({&project->repo(), join_path(place, "__init__.py")});
  }
  return found;
}

Truth EntryTarget::attribute_exists() const {
  const File* source = project->get<Layout>().find_source(entry->module);
  if (source == nullptr) return Truth::unknown;
  const std::string_view name = before(entry->attribute, ".");
  const Truth is_bound = name.empty() ? Truth::yes : python::module_of(*source).binds(name);
  if (is_bound != Truth::no) return is_bound;

  // Importing a submodule binds its name, and a compiled module takes the place of the source.
  const Repo& repo = project->repo();
  const std::string beside = join_path(parent_path(source->path()), name);
  const bool is_submodule =
      file_name(source->path()) == "__init__.py" && module_is_at(repo, beside) != Truth::no;
  const File* stub = repo.find(source->path() + "i");
  const bool is_in_stub = stub != nullptr && python::module_of(*stub).binds(name) != Truth::no;
  return is_submodule || is_in_stub || repo.find(source->path() + "x") != nullptr ? Truth::unknown
                                                                                  : Truth::no;
}

}  // namespace seamlint::project
