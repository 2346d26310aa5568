#include "adapters/sources/manifest/python/uv_workspace.h"

#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"

namespace seamlint::manifest {

UvWorkspace::UvWorkspace(const PythonProject& root) : members{&root} {
  const Repo& repo = root.repo();
  const Node& table = root.tool("uv")["workspace"];
  for (const Node& source : root.tool("uv")["sources"].entries()) {
    const std::string name = normalize_name(source.key);
    sources[name] = {name, source.key_span, source["workspace"].is_true()};
  }

  std::vector<Glob> excluded;
  for (const Node& pattern : table["exclude"].items()) {
    if (const auto path = resolve_path(root.directory, pattern.text))
      excluded.emplace_back(*path, GlobDialect::uv_exclude);
  }

  for (const Node& pattern : table["members"].items()) {
    for (std::string& path : matching_directories(repo, root.directory, pattern.text)) {
      if (std::ranges::any_of(excluded, [&](const Glob& glob) { return glob.matches(path, true); })) continue;
      const Truth has_pyproject = repo.exists(join_path(path, "pyproject.toml"));
      if (has_pyproject == Truth::unknown || (has_pyproject == Truth::no && file_name(path).starts_with('.')))
        continue;
      const PythonProject* member = python_project_in(repo, path);
      if (member != nullptr && member->tool("uv")["managed"].is_false()) continue;
      if (member != nullptr && member != &root && member_set_.insert(member).second)
        members.push_back(member);
      directories.push_back({std::move(path), has_pyproject == Truth::yes, pattern.span});
    }
  }
}

const PythonProject& workspace_root(const PythonProject& project) {
  const PythonProject* root = &project;
  for (std::string_view directory = project.directory;
       !directory.empty() && !root->tool("uv")["workspace"];) {
    directory = parent_path(directory);
    const PythonProject* above = python_project_in(project.repo(), directory);
    if (above != nullptr && above->get<UvWorkspace>().has_member(project)) root = above;
  }
  return *root;
}

const UvSource* find_uv_source(const PythonProject& project, std::string_view name) {
  for (const PythonProject* holder : {&project, &workspace_root(project)}) {
    const auto& sources = holder->get<UvWorkspace>().sources;
    if (const auto found = sources.find(name); found != sources.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace seamlint::manifest
