#include "adapters/api/python/packages/modules.h"

#include <algorithm>
#include <set>

#include "adapters/core/repo/roles.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using manifest::PythonProject;
using manifest::ShippedFile;

bool is_identifier_path(std::string_view dotted) {
  const auto parts = split(dotted, '.');
  return std::ranges::all_of(parts, [](std::string_view part) {
    return !part.empty() && !is_digit(part[0]) && std::ranges::all_of(part, python::is_name_byte);
  });
}

/// Top-level names that are no API even where a backend ships them.
bool is_never_api(std::string_view top) {
  return is_one_of(
      top, {"docs", "doc", "examples", "example", "scripts", "benchmarks", "setup", "noxfile", "toxfile"});
}

/// Whether a top-level name is tooling in a project's own folder, though it may be a package elsewhere.
bool is_project_tooling(const Repo& repo, std::string_view directory, std::string_view top) {
  return role_of(repo, join_path(directory, top)) != role_of(repo, directory) ||
         is_one_of(top, {"bin", "build", "ci", "dist", "dodo", "env", "ez_setup", "fabfile", "hatch_build",
                         "manage", "pavement", "pdm_build", "site", "tasks", "tools", "util", "utils", "venv",
                         "versioneer"});
}

/// A wheel may keep modules in `NAME.data/purelib/` and `NAME.data/platlib/`, which install beside the rest.
std::string_view installed_path(std::string_view path) {
  const std::string_view inside = after(path, "/");
  const bool is_library =
      before(path, "/").ends_with(".data") && is_one_of(before(inside, "/"), {"purelib", "platlib"});
  return is_library ? after(inside, "/") : path;
}

/// What a project's own folder holds beside the packages that are named like it. Once there is such a
/// package, loose modules and folders without `__init__.py` are taken for tooling.
std::vector<ShippedFile> guess_files(const PythonProject& project, const manifest::Layout& layout,
                                     bool is_wheel) {
  const Repo& repo = project.repo();
  const bool has_package =
      std::ranges::any_of(layout.packages, [](const auto& package) { return package.is_directory; });
  std::vector<ShippedFile> files;
  for (const File* file : repo.files_under(project.directory)) {
    const std::string_view path =
        is_wheel ? installed_path(file->path()) : relative_path(file->path(), project.directory);
    const std::string_view top = before(before(path, "/"), ".");
    const auto holds = [&](std::string_view name) {
      return repo.find(join_path(project.directory, join_path(top, name))) != nullptr;
    };
    if (contains(parent_path(path), ".")) continue;
    if (!is_wheel && (is_project_tooling(repo, project.directory, top) || holds("pyproject.toml") ||
                      holds("setup.py") || (has_package && !holds("__init__.py"))))
      continue;
    files.push_back({python::module_name("", path), file});
  }
  return files;
}

}  // namespace

ApiFiles::ApiFiles(const PythonProject& project) {
  const bool is_wheel = project.is_wheel;
  const auto& layout = project.get<manifest::Layout>();
  std::vector<ShippedFile> files = layout.files;
  if (is_wheel || (!layout.is_stated && layout.source_roots == std::vector{project.directory})) {
    if (is_wheel) files.clear();
    for (ShippedFile& guessed : guess_files(project, layout, is_wheel)) files.push_back(std::move(guessed));
  }
  std::set<const File*> taken;
  const std::string own_name = manifest::normalize_name(project.name);
  for (auto& [module, file] : files) {
    const std::string_view name = file_name(file->path());
    const bool is_compiled = is_one_of(extension(name), {".pyx", ".so", ".pyd"});
    if (is_compiled && !name.starts_with("__init__.")) module = python::child_name(module, before(name, "."));
    // A distribution of stubs describes the package that it is named after.
    module = replace_all(module, "-stubs", "");
    const std::string_view top = before(module, ".");
    if (!is_identifier_path(module) || (is_never_api(top) && top != own_name) || !taken.insert(file).second)
      continue;
    if (name == "py.typed") typed_markers.push_back(file);
    if (is_compiled || (python::is_source_or_stub(name) && name.find('.') == name.rfind('.')))
      modules.push_back({module, file});
  }
}

}  // namespace seamlint::python_api
