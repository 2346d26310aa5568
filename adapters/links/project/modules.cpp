#include "adapters/links/project/modules.h"

#include <algorithm>

#include "adapters/core/repo/roles.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::project {

using manifest::Layout;
using manifest::PythonProject;
using manifest::ShippedPackage;

bool ProjectModule::is_auxiliary() const {
  return role_of(file->repo(), parent_path(file->path())) != Role::product;
}

ProjectModules::ProjectModules(const PythonProject& project) : project_(project) {
  for (const auto& [name, file] : project.get<Layout>().files) {
    if (file->path().ends_with(".py") && file->is_linted()) modules_.push_back({&project, name, file});
  }
  // A package sorts after the module of the same name, and takes its place here as it does in Python.
  for (const ProjectModule& module : modules_) by_name_[module.name] = &module;
}

const ProjectModule* ProjectModules::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

std::vector<const ProjectModule*> ProjectModules::directly_in(const ShippedPackage& package) const {
  Modules found;
  for (const ProjectModule& module : modules_) {
    if (parent_path(module.file->path()) == package.path) found.push_back(&module);
  }
  return found;
}

void ProjectModules::add_with_parents(std::string_view name, Modules& found) const {
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = name.find('.', end + 1);
    if (const ProjectModule* module = find(name.substr(0, end))) found.push_back(module);
  }
}

std::vector<const ProjectModule*> ProjectModules::with_parents(std::string_view name) const {
  Modules found;
  add_with_parents(name, found);
  return found;
}

ProjectModules::Modules ProjectModules::imported_by(const ProjectModule& module, Imports which) const {
  const bool is_package = file_name(module.file->path()) == "__init__.py";
  const std::string_view package = is_package ? module.name : python::parent_name(module.name);
  Modules found;
  for (const python::Import& import : module.source().imports) {
    if (import.context.is_unguarded() != (which == Imports::unguarded)) continue;
    for (const std::string& name : python::imported_names(import, package)) {
      // The packages around a module were loaded before it.
      const bool is_around = python::is_within_package(module.name, name);
      if (const ProjectModule* imported = find(name); imported != nullptr && !is_around)
        found.push_back(imported);
    }
  }
  return found;
}

ProjectModules::Modules ProjectModules::starting_points() const {
  Modules roots;
  for (const ShippedPackage& package : project_.get<Layout>().packages) {
    if (package.is_directory ||
        manifest::normalize_name(package.name) == manifest::normalize_name(project_.name)) {
      add_with_parents(package.name, roots);
    }
  }
  for (const manifest::EntryPoint& entry : project_.entry_points) {
    if (entry.group == "console_scripts") add_with_parents(entry.module, roots);
  }
  std::erase_if(roots, [](const ProjectModule* module) { return module->is_auxiliary(); });
  return roots;
}

ProjectModules::Modules ProjectModules::reached_from(const Modules& roots) const {
  std::vector<bool> is_seen(modules_.size());
  Modules reached;
  for (Modules wave = roots; !wave.empty();) {
    Modules fresh;
    for (const ProjectModule* module : wave) {
      if (!is_seen[index_of(*module)]) fresh.push_back(module);
      is_seen[index_of(*module)] = true;
    }
    load_sources(fresh);
    wave.clear();
    for (const ProjectModule* module : fresh) {
      reached.push_back(module);
      for (const ProjectModule* imported : imported_by(*module, Imports::unguarded)) wave.push_back(imported);
    }
  }
  return reached;
}

const std::vector<const ProjectModule*>& ProjectModules::eager() const {
  return eager_.get([this] { return reached_from(starting_points()); });
}

std::vector<const ProjectModule*> ProjectModules::initial() const {
  const ShippedPackage* package = main_package(project_);
  return package != nullptr ? reached_from(with_parents(package->name)) : Modules();
}

std::vector<bool> ProjectModules::find_guarded() const {
  Modules behind_guards;
  for (const ProjectModule& module : modules_) {
    if (module.is_auxiliary()) continue;
    for (const ProjectModule* imported : imported_by(module, Imports::guarded))
      behind_guards.push_back(imported);
  }
  std::vector<bool> is_guarded(modules_.size());
  for (const ProjectModule* module : reached_from(behind_guards)) is_guarded[index_of(*module)] = true;

  // Users may import any other module themselves, and so all that it loads.
  Modules open = starting_points();
  for (const ProjectModule& module : modules_) {
    if (!is_guarded[index_of(module)] && !module.is_auxiliary()) open.push_back(&module);
  }
  for (const ProjectModule* module : reached_from(open)) is_guarded[index_of(*module)] = false;
  return is_guarded;
}

bool ProjectModules::is_only_loaded_under_guards(const ProjectModule& module) const {
  return guarded_.get([this] { return find_guarded(); })[index_of(module)];
}

void load_sources(const std::vector<const ProjectModule*>& modules) {
  std::vector<const File*> files;
  for (const ProjectModule* module : modules) {
    if (!module->is_auxiliary()) files.push_back(module->file);
  }
  python::load_modules(files);
}

const ShippedPackage* main_package(const PythonProject& project) {
  std::vector<const ShippedPackage*> packages;
  for (const ShippedPackage& package : project.get<Layout>().packages) {
    if (manifest::normalize_name(package.name) == manifest::normalize_name(project.name)) return &package;
    if (package.is_directory && role_of(project.repo(), package.path) == Role::product)
      packages.push_back(&package);
  }
  return packages.size() == 1 ? packages.front() : nullptr;
}

}  // namespace seamlint::project
