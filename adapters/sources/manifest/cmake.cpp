#include "adapters/sources/manifest/cmake.h"

#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// Keeps only the variables whose value is certain after `command`.
void track_variables(const CMakeCommand& command, CMakeVariables& variables) {
  const auto& arguments = command.arguments;
  if (command.name == "set" && command.depth == 0 && arguments.size() == 2) {
    if (auto value = expand_cmake(arguments[1].text, variables)) {
      variables[arguments[0].text] = std::move(*value);
      return;
    }
  }
  if (is_one_of(command.name, {"if", "elseif"})) return;
  // Any other command that names a variable may write to it, as `string(REGEX ...)` and `file(READ)` do.
  for (const CMakeArgument& argument : arguments) variables.erase(argument.text);
}

std::unique_ptr<CMakeProject> read_cmake_project(const Repo& repo, std::string_view directory) {
  const File* file = repo.find(join_path(directory, "CMakeLists.txt"));
  if (file == nullptr || !contains(to_lower(file->text()), "project")) return nullptr;

  CMakeVariables variables;
  for (const CMakeCommand& command : file->get<CMakeFile>().commands) {
    if (command.name != "project" || command.arguments.empty()) {
      track_variables(command, variables);
      continue;
    }
    auto project = new_manifest<CMakeProject>(Ecosystem::cmake, *file, directory);
    project->name = expand_cmake(command.arguments[0].text, variables).value_or("");
    if (const CMakeArgument* version = command.value_of("VERSION")) {
      project->version = stated_version(expand_cmake(version->text, variables).value_or(""), version->span);
    }
    return project;
  }
  return nullptr;
}

using CMakeShelf = Shelf<CMakeProject, read_cmake_project>;

}  // namespace

std::optional<std::string> expand_cmake(std::string_view text, const CMakeVariables& variables) {
  // A value can double with each `set`.
  constexpr std::size_t longest = 1 << 20;
  std::string expanded;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("${")) {
      open.push_back(expanded.size());
      ++at;
    } else if (text[at] == '}' && !open.empty()) {
      const auto found = variables.find(std::string_view(expanded).substr(open.back()));
      if (found == variables.end() || expanded.size() > longest) return std::nullopt;
      expanded.resize(open.back());
      expanded += found->second;
      open.pop_back();
    } else {
      expanded += text[at];
    }
  }
  if (!open.empty()) return std::nullopt;
  return expanded;
}

const CMakeProject* cmake_project_in(const Repo& repo, std::string_view directory) {
  return repo.get<CMakeShelf>().in(directory);
}

const std::vector<const CMakeProject*>& cmake_projects(const Repo& repo) {
  return repo.get<CMakeShelf>().all({"CMakeLists.txt"});
}

}  // namespace seamlint::manifest
