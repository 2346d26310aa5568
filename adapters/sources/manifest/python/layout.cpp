#include "adapters/sources/manifest/python/layout.h"

#include <algorithm>
#include <map>
#include <set>

#include "adapters/sources/manifest/python/selection.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

bool is_package_init(std::string_view path) {
  return is_one_of(file_name(path), {"__init__.py", "__init__.pyi"});
}

/// Whether each part of a dotted name can be imported. Stub distributions end the first with `-stubs`.
bool is_importable(std::string_view dotted) {
  return std::ranges::all_of(split(dotted, '.'), [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(without_suffix(part, "-stubs"), python::is_name_byte);
  });
}

/// The dotted name for a file at `rest` below the directory of `package`; empty if it has none.
std::string name_below(std::string_view package, std::string_view rest) {
  return contains(parent_path(rest), ".") ? "" : python::child_name(package, python::module_name("", rest));
}

std::vector<ShippedFile> select_files(const Repo& repo, const Selection& selection) {
  std::vector<ShippedFile> files;
  std::set<const File*> taken;
  const auto add = [&](const File* file, std::string module) {
    if (!is_importable(module) || selection.excluded.covers(file->path(), selection.directory)) return;
    if (selection.takes_only_packages && !selection.excluded.takes_out(file->path(), selection.directory) &&
        repo.find(join_path(parent_path(file->path()), "__init__.py")) == nullptr)
      return;
    if (taken.insert(file).second) files.push_back({std::move(module), file});
  };
  for (const Selection::Part& part : selection.parts) {
    if (const File* file = repo.find(part.path)) {
      if (python::is_source_or_stub(part.path)) add(file, part.name);
      continue;
    }
    for (const File* file : repo.files_under(part.path)) {
      if (!part.takes || part.takes(*file))
        add(file, name_below(part.name, relative_path(file->path(), part.path)));
    }
  }
  std::ranges::sort(files, {},
                    [](const ShippedFile& shipped) { return std::string_view(shipped.file->path()); });
  return files;
}

/// The outermost packages with an `__init__`, and the modules outside them.
std::vector<ShippedPackage> outermost_packages(const std::vector<ShippedFile>& files) {
  std::map<std::string_view, ShippedPackage> by_name;
  for (const auto& [module, file] : files) {
    const std::string& path = file->path();
    if (!python::is_source_or_stub(path)) continue;
    const bool is_directory = is_package_init(path);
    by_name.try_emplace(
        module, ShippedPackage{module, is_directory ? std::string(parent_path(path)) : path, is_directory});
  }
  // `.` sorts before the characters of a name, so a package's modules follow it directly.
  std::vector<ShippedPackage> packages;
  for (auto& [name, package] : by_name) {
    if (packages.empty() || !python::is_within_package(name, packages.back().name))
      packages.push_back(std::move(package));
  }
  return packages;
}

/// The spellings of the module that is named like a project.
std::vector<std::string> own_module_names(const PythonProject& project) {
  if (project.name.empty()) return {};
  const std::string flat = replace_all(normalize_name(project.name), "-", "_");
  return {replace_all(project.name, "-", "_"), flat, replace_all(flat, "_", ".")};
}

/// A `src` of C or Rust may hold a few scripts, while the package lies beside it.
std::string conventional_root(const PythonProject& project) {
  const auto has_own_module = [&](const std::string& root) {
    return std::ranges::any_of(own_module_names(project), [&](const std::string& name) {
      return python::find_module(project.repo(), std::span(&root, 1), name) != nullptr;
    });
  };
  const std::string src = join_path(project.directory, "src");
  const auto holds = [&](bool (*is_wanted)(std::string_view)) {
    return std::ranges::any_of(project.repo().files_under(src), is_wanted, &File::path);
  };
  const bool is_root = holds(is_package_init) || has_own_module(src) ||
                       (holds(python::is_source_or_stub) && !has_own_module(project.directory));
  return is_root ? src : project.directory;
}

/// False if no root holds such a package or module.
bool select_namesake(const PythonProject& project, Selection& selection) {
  const std::vector<std::string> roots =
      selection.roots.empty() ? std::vector{join_path(project.directory, "src"), project.directory}
                              : selection.roots;
  for (const std::string& root : roots) {
    for (const std::string& name : own_module_names(project)) {
      if (python::find_module(project.repo(), std::span(&root, 1), name) == nullptr) continue;
      selection.add_module(root, name);
      return true;
    }
  }
  return false;
}

void select_by_convention(const PythonProject& project, Selection& selection) {
  if (!project.is_wheel && selection.defaults_to_namesake && select_namesake(project, selection)) return;
  if (selection.roots.empty())
    selection.add_root(project.is_wheel ? project.directory : conventional_root(project));
  for (const std::string& root : selection.roots) {
    if (root != project.directory || project.is_wheel) {
      selection.parts.push_back({.path = root});
    } else {
      for (const std::string& name : own_module_names(project)) selection.add_module(root, name);
    }
  }
}

}  // namespace

Layout::Layout(const PythonProject& project) : repo_(project.repo()) {
  Selection selection = stated_selection(project);
  is_stated = selection.is_stated;
  if (!is_stated && project.is_distribution) select_by_convention(project, selection);
  source_roots = selection.roots.empty() ? std::vector{project.directory} : selection.roots;
  add_all(selection.parts, selection.additions);
  files = select_files(repo_, selection);
  packages = outermost_packages(files);
}

const ShippedPackage* Layout::package_holding(std::string_view module) const {
  const auto next = std::ranges::upper_bound(packages, module, std::less<>(), &ShippedPackage::name);
  return next != packages.begin() && python::is_within_package(module, next[-1].name) ? &next[-1] : nullptr;
}

std::vector<std::string> Layout::places_of(std::string_view module) const {
  std::vector<std::string> places;
  // A package's directory need not be named like it, nor lie in a source root.
  if (const ShippedPackage* package = package_holding(module); package != nullptr && package->is_directory) {
    places.push_back(package->path + replace_all(module.substr(package->name.size()), ".", "/"));
  }
  for (const std::string& root : source_roots)
    places.push_back(join_path(root, replace_all(module, ".", "/")));
  return places;
}

const File* Layout::find_source(std::string_view module) const {
  for (const std::string& place : places_of(module)) {
    if (const File* file = repo_.find(join_path(place, "__init__.py"))) return file;
    if (const File* file = repo_.find(place + ".py")) return file;
  }
  return nullptr;
}

}  // namespace seamlint::manifest
