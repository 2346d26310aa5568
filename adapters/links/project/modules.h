#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/python/module.h"

// A project's shipped modules, and which of them load which.
namespace seamlint::project {

/// A `.py` file that a project ships.
struct ProjectModule {
  const manifest::PythonProject* project = nullptr;
  std::string_view name;
  const File* file = nullptr;

  bool is_auxiliary() const;
  const python::Module& source() const { return python::module_of(*file); }
};

/// Get them with `project.get<ProjectModules>()`.
class ProjectModules {
 public:
  explicit ProjectModules(const manifest::PythonProject& project);

  /// By path.
  const std::vector<ProjectModule>& all() const { return modules_; }
  const ProjectModule* find(std::string_view name) const;
  /// What importing `name` runs: the packages around it, outermost first, and itself.
  std::vector<const ProjectModule*> with_parents(std::string_view name) const;
  /// Those directly in the directory of `package`.
  std::vector<const ProjectModule*> directly_in(const manifest::ShippedPackage& package) const;

  /// Those that unguarded imports reach from a top-level `__init__.py` or a console script, these included.
  const std::vector<const ProjectModule*>& eager() const;
  /// Those of them that importing its `main_package` loads.
  std::vector<const ProjectModule*> initial() const;
  /// Whether the project imports it, but always under a guard or from a module of which this is also true.
  bool is_only_loaded_under_guards(const ProjectModule& module) const;

 private:
  using Modules = std::vector<const ProjectModule*>;
  enum class Imports : std::uint8_t { unguarded, guarded };

  void add_with_parents(std::string_view name, Modules& found) const;
  Modules imported_by(const ProjectModule& module, Imports which) const;
  Modules starting_points() const;
  Modules reached_from(const Modules& roots) const;
  std::vector<bool> find_guarded() const;
  std::size_t index_of(const ProjectModule& module) const { return &module - modules_.data(); }

  const manifest::PythonProject& project_;
  std::vector<ProjectModule> modules_;
  std::unordered_map<std::string_view, const ProjectModule*> by_name_;
  Once<Modules> eager_;
  Once<std::vector<bool>> guarded_;
};

/// Parses these on all cores, less the auxiliary ones, which lints pass over.
void load_sources(const std::vector<const ProjectModule*>& modules);

/// The only package that a project ships, else the one named like it; or null.
const manifest::ShippedPackage* main_package(const manifest::PythonProject& project);

}  // namespace seamlint::project
