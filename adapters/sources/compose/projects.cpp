#include "adapters/sources/compose/projects.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/templates.h"
#include "adapters/sources/compose/commands.h"
#include "adapters/sources/compose/interpolation.h"
#include "adapters/sources/compose/model.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::compose {
namespace {

constexpr std::string_view directory_option = "--project-directory";

/// Nothing unless the file sets `COMPOSE_FILE` to a list that starts with a tracked file.
std::optional<ProjectFiles> files_chosen_by(const File& dotenv) {
  if (!dotenv.is_linted() || !dotenv.holds("COMPOSE_FILE")) return std::nullopt;
  Interpolation variables;
  variables.load(dotenv);
  const std::string list = variables.expand("${COMPOSE_FILE:-}");
  const std::string separator = variables.expand(contains(list, ";") ? ";" : "${COMPOSE_PATH_SEPARATOR:-:}");
  ProjectFiles project{.chooser = &dotenv};
  for (const std::string_view written : split(list, is_known(separator) ? separator.front() : ':')) {
    const auto path = Path{Text::of(written), std::string(parent_path(dotenv.path()))}.resolve();
    const File* file = path ? dotenv.repo().find(*path) : nullptr;
    if (file != nullptr && file->is_linted() && !is_template(*file)) {
      add_once(project.defaults, file);
    } else if (project.defaults.empty()) {
      return std::nullopt;
    } else {
      project.has_hidden_default = true;
    }
  }
  project.directory = parent_path(project.defaults.front()->path());
  return project;
}

/// Makes the first of these files that is there a default one.
bool choose_first_of(ProjectFiles& project, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found =
        std::ranges::find(project.others, name, [](const File* file) { return file_name(file->path()); });
    if (found == project.others.end()) continue;
    project.defaults.push_back(*found);
    project.others.erase(found);
    return true;
  }
  return false;
}

/// What the commands of a tree say, by the Compose file that they name.
class StatedDirectories {
 public:
  explicit StatedDirectories(const Repo& repo) : repo_(repo) {
    for (const File* file : command_files(repo)) {
      for (const std::string_view line : lines_with(*file, directory_option)) read_command(line, *file);
    }
  }

  std::unordered_map<const File*, Fact<std::string>> by_file;

 private:
  void read_command(std::string_view line, const File& script) {
    const std::vector<std::string_view> words = loose_words(line);
    const auto option = std::ranges::find(words, directory_option);
    if (option == words.end() || option + 1 == words.end()) return;
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
      if (is_one_of(words[at], {"-f", "--file"})) note(words[at + 1], option[1], script);
    }
  }

  /// The command runs in the nearest directory, from its script's up, in which the file is found.
  void note(std::string_view written, std::string_view directory, const File& script) {
    for (std::string_view start = parent_path(script.path());; start = parent_path(start)) {
      const std::optional<std::string> path = resolve_path(start, written);
      if (const File* file = path ? repo_.find(*path) : nullptr) {
        const bool is_computed = directory.find_first_of("${%") != std::string_view::npos;
        const Fact<std::string> stated =
            is_computed ? unknown : Path{Text::of(directory), std::string(start)}.resolve();
        const auto [known, is_new] = by_file.emplace(file, stated);
        if (known->second != stated) known->second = unknown;
        return;
      }
      if (start.empty()) return;
    }
  }

  const Repo& repo_;
};

}  // namespace

std::vector<ProjectFiles> project_files_in(const Repo& repo) {
  std::map<std::string, ProjectFiles> by_directory;
  std::unordered_set<const File*> chosen;
  for (const File* dotenv : repo.files_named(".env")) {
    const std::optional<ProjectFiles> project = files_chosen_by(*dotenv);
    if (project && by_directory.emplace(project->directory, *project).second) {
      chosen.insert(project->defaults.begin(), project->defaults.end());
    }
  }
  for (const File* file : yaml_files_starting(repo, {"compose", "docker-compose"})) {
    if (!chosen.contains(file)) by_directory[std::string(parent_path(file->path()))].others.push_back(file);
  }
  std::vector<ProjectFiles> projects;
  for (auto& [directory, project] : by_directory) {
    project.directory = directory;
    if (project.chooser == nullptr &&
        choose_first_of(project,
                        {"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"})) {
      choose_first_of(project, {"compose.override.yml", "compose.override.yaml",
                                "docker-compose.override.yml", "docker-compose.override.yaml"});
    }
    projects.push_back(std::move(project));
  }
  return projects;
}

Fact<std::string> stated_project_directory(const File& file) {
  const auto& stated = file.repo().get<StatedDirectories>().by_file;
  const auto found = stated.find(&file);
  return found == stated.end() ? Fact<std::string>() : found->second;
}

const File* dotenv_in(const Repo& repo, std::string_view directory) {
  const std::string path = join_path(directory, ".env");
  if (const File* file = repo.find(path)) return file;
  const TreeEntry* entry = repo.tree().find(path);
  return entry != nullptr && !repo.has_directory(path) ? &repo.file_for(*entry) : nullptr;
}

}  // namespace seamlint::compose
