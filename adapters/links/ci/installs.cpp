#include "adapters/links/ci/installs.h"

#include <algorithm>
#include <iterator>

#include "adapters/links/commands/reach.h"
#include "adapters/sources/manifest/python/uv_workspace.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

using manifest::PythonProject;
using Projects = std::vector<const PythonProject*>;

void request(PythonInstall& install, std::string_view kind, const std::vector<Text>& lists,
             const Projects& projects) {
  if (projects.empty()) return;
  for (Text& name : commands::split_texts(lists, ", "))
    install.sections.push_back({kind, std::move(name), projects});
}

const PythonProject* project_at(const Command& command, std::string_view written) {
  const Fact<std::string> path = command.context.directory.resolve(written);
  return path ? manifest::python_project_in(commands::repo_of(command), *path) : nullptr;
}

/// The one that uv and Poetry find: that of the nearest `pyproject.toml`.
const PythonProject* project_around(const Command& command) {
  const Repo& repo = commands::repo_of(command);
  const Fact<std::string> start = command.context.directory.path();
  if (!start || !repo.has_directory(*start)) return nullptr;
  for (std::string_view directory = *start;; directory = parent_path(directory)) {
    if (repo.find(join_path(directory, "pyproject.toml")) != nullptr)
      return manifest::python_project_in(repo, directory);
    if (directory.empty()) return nullptr;
  }
}

void add_pip_target(const Command& command, const Text& target, bool is_editable, PythonInstall& install) {
  const std::string_view path = before(target.value, "[");
  if (!is_editable && !path.starts_with('.') && !contains(path, "/")) {
    auto requirement =
        target.is_known() ? manifest::parse_requirement(target.value, ci::supplier_of(target)) : std::nullopt;
    if (requirement) install.requirements.push_back(std::move(*requirement));
    return;
  }
  const PythonProject* project = project_at(command, trim(path));
  if (project == nullptr) return;
  install.projects.push_back(project);
  const std::string_view extras = before(after(target.value, "["), "]");
  if (!extras.empty()) request(install, "extra", {target.substr(path.size() + 1, extras.size())}, {project});
}

/// A requirements file may ask for a local project: `-e .[test]`.
void add_listed_projects(const Command& command, const Text& list, PythonInstall& install) {
  const Fact<std::string> path = command.context.directory.resolve(list.value);
  const File* file = path ? commands::repo_of(command).find(*path) : nullptr;
  if (file == nullptr) return;
  for (const std::string& location : file->get<manifest::RequirementsFile>().locations) {
    const PythonProject* project = project_at(command, location);
    if (project != nullptr) install.projects.push_back(project);
  }
}

PythonInstall pip_install(const Command& command) {
  const bool is_uv = command.program == "uv";
  PythonInstall install{is_uv ? "uv pip" : "pip"};
  for (const Text& target : std::span(command.line.operands).subspan(is_uv ? 2 : 1))
    add_pip_target(command, target, false, install);
  for (const Text& target : command.line.values({"-e", "--editable"}))
    add_pip_target(command, target, true, install);
  for (const Text& list : command.line.values({"-r", "--requirement"}))
    add_listed_projects(command, list, install);
  for (const Text& group : command.line.values({"--group"})) {
    // A group may follow the path of its manifest and a colon.
    const std::size_t name = group.value.rfind(':') + 1;
    const PythonProject* project =
        project_at(command, parent_path(std::string_view(group.value).substr(0, name)));
    if (project != nullptr) request(install, "group", {group.substr(name)}, {project});
  }
  return install;
}

/// `uv run` leaves the project alone for a script that declares its own dependencies.
bool runs_standalone_script(const Command& command, const shell::CommandLine& line) {
  const Fact<std::string> path = command.context.directory.resolve(command.word.value);
  const File* script =
      path && command.word.value.ends_with(".py") ? commands::repo_of(command).find(*path) : nullptr;
  return line.has({"--script", "-s"}) || (script != nullptr && contains(script->text(), "# /// script"));
}

Projects uv_projects(const PythonProject& nearest, const shell::CommandLine& line) {
  const Projects& members = manifest::workspace_root(nearest).get<manifest::UvWorkspace>().members;
  const std::vector<Text> names = line.values({"--package"});
  if (names.empty())
    return line.has({"--all-packages"}) || !nearest.is_distribution ? members : Projects{&nearest};
  Projects named;
  for (const Text& name : names) {
    const auto is_named = [&](const PythonProject* member) {
      return manifest::normalize_name(member->name) == manifest::normalize_name(name.value);
    };
    const auto member = std::find_if(members.begin(), members.end(), is_named);
    if (member == members.end()) return {};
    named.push_back(*member);
  }
  return named;
}

PythonInstall uv_install(const Command& command, const shell::CommandLine& line) {
  PythonInstall install{"uv"};
  const PythonProject* nearest = project_around(command);
  const auto is_set = [&](std::string_view name) {
    const Text* value = command.context.variables.find(name);
    return value != nullptr && !is_one_of(value->value, {"", "0", "false"});
  };
  // Each of `uv run` and `uv sync` heeds variables of its own.
  const bool is_run = command.wrapper("uv run") != nullptr;
  if (nearest == nullptr || line.has({"--no-project", "--no-workspace"}) ||
      (is_run && is_set("UV_NO_PROJECT")) || runs_standalone_script(command, line))
    return install;
  Projects projects = uv_projects(*nearest, line);
  const bool is_export = command.program == "uv" && command.subcommand() == "export";
  const bool is_left_out = is_run ? is_set("UV_NO_SYNC")
                                  : is_set("UV_NO_INSTALL_PROJECT") || is_set("UV_NO_INSTALL_WORKSPACE") ||
                                        is_set("UV_NO_INSTALL_LOCAL");
  if (!is_export && !is_left_out &&
      !line.has({"--no-sync", "--no-install-project", "--no-install-workspace", "--no-install-local",
                 "--only-group", "--only-dev"})) {
    install.projects = projects;
  }
  request(install, "extra", line.values({"--extra"}), projects);
  const PythonProject* root = &manifest::workspace_root(*nearest);
  if (!projects.empty()) add_once(projects, root);
  request(install, "group", line.values({"--group", "--only-group"}), projects);
  return install;
}

PythonInstall poetry_install(const Command& command) {
  PythonInstall install{"poetry"};
  const PythonProject* project = project_around(command);
  if (project == nullptr) return install;
  if (!command.line.has({"--no-root"})) install.projects = {project};
  request(install, "extra", command.line.values({"-E", "--extras"}), {project});
  request(install, "group", command.line.values({"--with", "--without", "--only"}), {project});
  return install;
}

}  // namespace

std::vector<PythonInstall> python_installs(const Command& command) {
  std::vector<PythonInstall> installs;
  const std::string_view verb = command.subcommand();
  if (command.wrapper("uv run") != nullptr ||
      (command.program == "uv" && is_one_of(verb, {"sync", "run", "export"}))) {
    installs.push_back(uv_install(command, *commands::uv_line(command)));
  }
  if (commands::is_pip_install(command)) installs.push_back(pip_install(command));
  if (command.program == "poetry" && is_one_of(verb, {"install", "sync"}))
    installs.push_back(poetry_install(command));
  return installs;
}

PythonPins::PythonPins(const Repo& repo) {
  const auto add = [&](const std::vector<manifest::Requirement>& requirements) {
    const auto is_pin = [](const manifest::Requirement& requirement) { return requirement.pin.has_value(); };
    std::copy_if(requirements.begin(), requirements.end(), std::back_inserter(all), is_pin);
  };
  if (const PythonProject* root = manifest::python_project_in(repo, "")) add(root->requirements);
  for (const manifest::RequirementsFile* file : manifest::requirements_files(repo))
    add(file->requirements.items);
  for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
    for (const commands::Reach::Entry& entry : commands::reach_of(*leg).entries) {
      if (commands::is_pip_install(*entry.command)) add(pip_install(*entry.command).requirements);
    }
  }
}

Partial<const manifest::CargoManifest*> cargo_workspace_of(const Command& command) {
  const Text* option = command.line.value({"--manifest-path"});
  const Fact<std::string> start =
      command.context.directory.resolve(option != nullptr ? option->value : "Cargo.toml");
  if (!start || !commands::repo_of(command).has_directory(parent_path(*start))) return {.complete = false};
  for (std::string_view directory = parent_path(*start);; directory = parent_path(directory)) {
    if (const manifest::CargoManifest* nearest =
            manifest::cargo_manifest_in(commands::repo_of(command), directory)) {
      const manifest::CargoManifest& root = manifest::workspace_root(*nearest);
      Partial<const manifest::CargoManifest*> all{manifest::workspace_members(root)};
      if (!root.is_package) all.items.insert(all.items.begin(), &root);
      return all;
    }
    if (directory.empty()) return {};
  }
}

Fact<const manifest::NpmPackage*> npm_package_of(const Command& command) {
  const Fact<std::string> directory = command.context.directory.path();
  if (!directory) return unknown;
  return manifest::npm_package_in(commands::repo_of(command), *directory);
}

}  // namespace seamlint::ci_links
