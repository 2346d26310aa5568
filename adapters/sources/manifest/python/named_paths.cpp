#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/manifest/python/fields.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

struct PathRole {
  PythonProject& project;
  std::string_view name;
  bool takes_patterns = false;

  void add(std::string_view text, Span span) const {
    if (text.empty()) return;
    project.named_paths.push_back({.role = name,
                                   .text = std::string(text),
                                   .base = project.directory,
                                   .is_pattern = takes_patterns && has_wildcard(text),
                                   .span = span});
  }

  void add(const std::vector<StatedText>& paths) const {
    for (const StatedText& path : paths) add(path.value, path.span);
  }

  void add(const Node& node) const { add(listed_in(node, '\n').items); }
};

void add_metadata_files(PythonProject& project) {
  const Node& standard = (*project.pyproject)["project"];
  const PathRole readme{project, "readme"};
  readme.add(standard["readme"]);
  readme.add(standard["readme"]["file"]);
  readme.add(project.tool("poetry")["readme"]);

  PathRole{project, "license file"}.add(standard["license"]["file"]);
  const PathRole licenses{project, "license file", true};
  const Node& files = standard["license-files"];
  for (const Node* list :
       {&files, &files["paths"], &files["globs"], &project.tool("setuptools")["license-files"]}) {
    licenses.add(*list);
  }
  if (!standard) licenses.add(listed_in(setuptools_setting(project, "license_files")).items);

  const PathRole metadata{project, "metadata file"};
  for (const Node* table :
       {&project.tool("setuptools")["dynamic"], &(*project.setup_cfg)["metadata"],
        &project.tool("setuptools")["dynamic"]["optional-dependencies"], &(*project.setup_cfg)["options"],
        &(*project.setup_cfg)["options.extras_require"]}) {
    for (const Node& field : table->entries()) metadata.add(files_in_directive(field));
  }
  PathRole{project, "version file"}.add(project.hatch("version")["path"]);
}

void add_path_dependencies(PythonProject& project) {
  const PathRole role{project, "path dependency"};
  const auto add_table = [&](const Node& table) {
    for (const Node& entry : table.entries()) {
      for (const Node& source : entry.one_or_many()) role.add(source["path"]);
    }
  };
  const Node& poetry = project.tool("poetry");
  add_table(project.tool("uv")["sources"]);
  add_table(poetry["dependencies"]);
  add_table(poetry["dev-dependencies"]);
  for (const Node& group : poetry["group"].entries()) add_table(group["dependencies"]);

  // Hatch and PDM each have a name for the project's directory.
  for (const Requirement& requirement : project.requirements) {
    const std::string_view url = before(requirement.url, "#");
    for (const std::string_view root : {"{root:uri}/", "file:///${PROJECT_ROOT}/"}) {
      if (url.starts_with(root)) role.add(url.substr(root.size()), requirement.span);
    }
    const std::string_view path = without_prefix(url, "file:");
    if (path.starts_with("./") || path.starts_with("../")) role.add(path, requirement.span);
  }
}

}  // namespace

Truth NamedPath::exists() const {
  const Repo& repo = repo_of(span);
  const auto path = resolve_path(base, text);
  if (!path) return Truth::unknown;
  if (!is_pattern) return repo.exists(*path);

  const Glob glob(*path);
  const auto is_match = [&](const File* file) { return glob.covers(file->path()); };
  if (std::ranges::any_of(files_near(repo, *path), is_match)) return Truth::yes;
  // A match may still be generated, or lie where the tree does not reach.
  const bool may_exist = repo.exists(*path) != Truth::no || repo.git_ignores(replace_all(*path, "*", ""));
  return may_exist ? Truth::unknown : Truth::no;
}

void read_named_paths(PythonProject& project) {
  add_metadata_files(project);
  add_path_dependencies(project);
  for (const Node& member : project.tool("uv")["workspace"]["members"].items()) {
    if (!has_wildcard(member.text)) PathRole{project, "workspace member"}.add(member);
  }
}

}  // namespace seamlint::manifest
