#include "adapters/sources/manifest/python/project.h"

#include <algorithm>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/python/fields.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/reading.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// Poetry's table may also hold just groups or plugins, beside `[project]` or setuptools.
bool has_poetry_metadata(const PythonProject& project) {
  const Node& poetry = project.tool("poetry");
  return poetry["name"] || poetry["version"] || poetry["dependencies"] || poetry["package-mode"] ||
         poetry["extras"] || poetry["scripts"];
}

bool has_setup_cfg_metadata(const PythonProject& project) {
  return (*project.setup_cfg)["metadata"]["name"] || (*project.setup_cfg)["options"];
}

bool has_setup_call(const PythonProject& project) {
  return project.setup_py || is_computed(project.setup_py);
}

bool has_setuptools_metadata(const PythonProject& project) {
  return has_setup_cfg_metadata(project) || has_setup_call(project);
}

void read_build_system(PythonProject& project) {
  const Node& root = *project.pyproject;
  project.has_build_system = root["build-system"].is_map();
  project.build_backend = root["build-system"]["build-backend"].text;
  project.is_package =
      !project.tool("uv")["package"].is_false() && !project.tool("poetry")["package-mode"].is_false();
  project.dynamic = texts_of(root["project"]["dynamic"]);
  if (!root["project"]) {
    project.dynamic = {
        "classifiers", "dependencies",    "entry-points", "gui-scripts", "optional-dependencies",
        "readme",      "requires-python", "scripts",      "version"};
  }
}

/// The field as its provider spells it.
const Node& simple_field(const PythonProject& project, std::string_view field, std::string_view keyword) {
  if (const Node& standard = (*project.pyproject)["project"][field]) return standard;
  if (const Node& poetry = project.tool("poetry")[field]) return poetry;
  return setuptools_setting(project, keyword);
}

bool is_marked_private(const PythonProject& project) {
  return std::ranges::any_of(
      listed_in(simple_field(project, "classifiers", "classifiers")),
      [](const StatedText& classifier) { return classifier.value.starts_with("Private ::"); });
}

Fact<StatedRange> read_python_range(const PythonProject& project) {
  const Node& standard = (*project.pyproject)["project"]["requires-python"];
  if (standard) return range_in(standard, VersionRange::parse_pep440);
  if (const Node& poetry = project.tool("poetry")["dependencies"]["python"]) {
    return range_in(poetry, VersionRange::parse_poetry_python);
  }
  const Provider provider = provider_of(project, "requires-python");
  if (provider == Provider::other) return unknown;
  if (provider != Provider::setuptools) return std::nullopt;
  const Node& setting = setuptools_setting(project, "python_requires");
  if (is_computed(setting) || (!setting && is_left_to_plugins(project))) return unknown;
  return range_in(setting, VersionRange::parse_pep440);
}

std::unique_ptr<PythonProject> read_python_project(const Repo& repo, std::string_view directory) {
  const File* pyproject = repo.find(join_path(directory, "pyproject.toml"));
  const File* setup_cfg = repo.find(join_path(directory, "setup.cfg"));
  const File* setup_py = repo.find(join_path(directory, "setup.py"));
  if (pyproject == nullptr && setup_cfg == nullptr && setup_py == nullptr) return nullptr;
  // What the other files say may be overridden by the part that cannot be read.
  if (pyproject != nullptr && toml_of(*pyproject).problem) return nullptr;

  auto project = std::make_unique<PythonProject>();
  project->directory = directory;
  project->pyproject = pyproject != nullptr ? &toml_of(*pyproject).root() : &missing_node();
  project->setup_cfg = setup_cfg != nullptr ? &ini_of(*setup_cfg).root() : &missing_node();
  if (setup_py != nullptr) project->setup_py = read_setup_py(*setup_py);
  const Node& root = *project->pyproject;

  const bool is_in_pyproject = root["project"] || has_poetry_metadata(*project);
  if (!is_in_pyproject && setup_cfg != nullptr && ini_of(*setup_cfg).problem) return nullptr;
  project->is_distribution = is_in_pyproject || has_setuptools_metadata(*project);
  if (!project->is_distribution && !root["dependency-groups"] && !project->tool("uv")["workspace"] &&
      !project->tool("poetry")) {
    return nullptr;
  }
  const bool is_in_setup_cfg = has_setup_cfg_metadata(*project) && !project->setup_py["name"];
  project->file = is_in_pyproject || !project->is_distribution ? pyproject
                  : is_in_setup_cfg                            ? setup_cfg
                                                               : setup_py;

  project->name = simple_field(*project, "name", "name").text;
  read_build_system(*project);
  project->is_published = project->is_distribution && project->is_package && !is_marked_private(*project);
  project->requires_python = read_python_range(*project);
  project->version = find_version(*project);
  if (!read_requirements(*project)) return nullptr;
  read_entry_points(*project);
  read_named_paths(*project);
  return project;
}

using PythonShelf = Shelf<PythonProject, read_python_project>;

}  // namespace

const Node& PythonProject::hatch(std::string_view table) const {
  const File* own = repo().find(join_path(directory, "hatch.toml"));
  return own != nullptr && toml_of(*own).root()[table] ? toml_of(*own).root()[table] : tool("hatch")[table];
}

Provider provider_of(const PythonProject& project, std::string_view field) {
  const Node& standard = (*project.pyproject)["project"];
  const bool is_dynamic = has_item(project.dynamic, field);
  if (!project.is_distribution) return Provider::standard;
  // Poetry falls back on its own table whether or not the field is called dynamic.
  const bool is_poetry_backend = project.build_backend.starts_with("poetry");
  if (has_poetry_metadata(project) && !standard[field] &&
      (is_dynamic || is_poetry_backend || !project.has_build_system)) {
    return Provider::poetry;
  }
  if (!is_dynamic) return Provider::standard;
  const bool is_setuptools = project.build_backend.starts_with("setuptools") || project.tool("setuptools") ||
                             has_setuptools_metadata(project);
  return is_setuptools ? Provider::setuptools : Provider::other;
}

const Node& setuptools_field(const PythonProject& project, std::string_view field, std::string_view keyword) {
  const Node& directive = project.tool("setuptools")["dynamic"][field];
  return directive ? directive : setuptools_setting(project, keyword);
}

bool is_left_to_plugins(const PythonProject& project) {
  return (*project.pyproject)["project"] || is_computed(project.setup_py["pbr"]);
}

const PythonProject* python_project_in(const Repo& repo, std::string_view directory) {
  return repo.get<PythonShelf>().in(directory);
}

const PythonProject* python_project_above(const Repo& repo, std::string_view directory) {
  for (;; directory = parent_path(directory)) {
    const PythonProject* project = python_project_in(repo, directory);
    if (project != nullptr || directory.empty()) return project;
  }
}

const std::vector<const PythonProject*>& python_projects(const Repo& repo) {
  return repo.get<PythonShelf>().all({"pyproject.toml", "setup.cfg", "setup.py"});
}

}  // namespace seamlint::manifest
