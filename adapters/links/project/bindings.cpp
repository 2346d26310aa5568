#include "adapters/links/project/bindings.h"

#include "adapters/links/project/modules.h"
#include "adapters/links/project/pins.h"
#include "adapters/links/project/presence.h"
#include "adapters/links/project/providers.h"
#include "adapters/links/project/tool_targets.h"
#include "base/unless_empty.h"

namespace seamlint::project {
namespace {

using engine::Arguments;
using engine::Neighbors;
using manifest::PythonProject;
using manifest::Requirement;

/// A top-level module's name, seen from a project that imports it.
struct ImportName {
  const PythonProject* project;
  std::string name;
};

struct ImportNames {
  explicit ImportNames(const PythonProject& /*project*/) {}

  OnceMap<std::string, ImportName> by_name;
};

struct EntryTargets {
  explicit EntryTargets(const PythonProject& project) {
    all.complete = project.entry_points.complete;
    for (const manifest::EntryPoint& entry : project.entry_points) all.items.push_back({&project, &entry});
  }

  Partial<EntryTarget> all;
};

void add_modules(const std::vector<const ProjectModule*>& modules, Neighbors& out) {
  if (out.needs("source")) load_sources(modules);
  out.add(modules);
}

void add_shipped_modules(const PythonProject& project, const Arguments& /*arguments*/, Neighbors& out) {
  std::vector<const ProjectModule*> modules;
  for (const ProjectModule& module : project.get<ProjectModules>().all()) modules.push_back(&module);
  add_modules(modules, out);
}

std::vector<const ProjectModule*> main_modules(const PythonProject& project) {
  const manifest::ShippedPackage* package = main_package(project);
  if (package == nullptr) return {};
  return project.get<ProjectModules>().directly_in(*package);
}

const ImportName* import_name(const PythonProject& project, const Arguments& arguments) {
  if (arguments["name"].is_null()) return nullptr;
  const std::string name(arguments["name"].as_string());
  return &project.get<ImportNames>().by_name.get(name, [&] { return ImportName{&project, name}; });
}

Partial<const Requirement*> likely_providers(const ImportName& import) {
  const PythonProject& project = *import.project;
  return {project.get<Providers>().required(import.name, Provision::likely),
          project.knows_dependencies && project.knows_extra_requirements};
}

void bind_project_modules(engine::Bindings& bindings) {
  bindings.extend<PythonProject>()
      .edge("shipped_module", add_shipped_modules)
      .edge("eager_module",
            [](const PythonProject& project) { return &project.get<ProjectModules>().eager(); })
      .edge("initial_module",
            [](const PythonProject& project) { return project.get<ProjectModules>().initial(); })
      .edge("main_package_module", main_modules)
      .edge("import_name", import_name);
  bindings.type<ProjectModule>("PythonProjectModule")
      .located([](const ProjectModule& module) { return module.file->whole(); })
      .property("name", &ProjectModule::name)
      .property("text", [](const ProjectModule& module) { return module.file->text(); })
      .property("is_auxiliary", &ProjectModule::is_auxiliary)
      .edge("enclosing",
            [](const ProjectModule& module) {
              return module.project->get<ProjectModules>().with_parents(module.name);
            })
      .property("is_only_loaded_under_guards",
                [](const ProjectModule& module) {
                  return module.project->get<ProjectModules>().is_only_loaded_under_guards(module);
                })
      .edge("project", &ProjectModule::project)
      .edge("source", &ProjectModule::source);
  bindings.type<ImportName>("PythonImportName")
      .property("name", &ImportName::name)
      .property("is_in_repository",
                [](const ImportName& import) { return is_in_repository(*import.project, import.name); })
      .edge("provider",
            [](const ImportName& import) {
              return import.project->get<Providers>().required(import.name, Provision::known);
            })
      .property("well_known_provider",
                [](const ImportName& import) { return unless_empty(well_known_provider(import.name)); })
      .property("python_left_out",
                [](const ImportName& import) {
                  return import.project->get<Providers>().python_left_out(import.name);
                })
      .edge("bringer",
            [](const ImportName& import) { return import.project->get<Providers>().bringing(import.name); })
      .edge("possible_bringer",
            [](const ImportName& import) {
              const auto& providers = import.project->get<Providers>();
              return Partial<const manifest::Requirement*>{providers.bringing(import.name),
                                                           providers.knows_all_that_is_brought()};
            })
      .edge("locked_at_all",
            [](const ImportName& import) {
              return import.project->get<Providers>().locked_at_all(import.name);
            })
      .edge("likely_provider", likely_providers)
      .edge("locked_provider",
            [](const ImportName& import) { return import.project->get<Providers>().locked(import.name); });
  bindings.extend<Requirement>().property("is_for_development", is_for_development);
  bindings.extend<python::Binding>().edge("version", [](const python::Binding& binding) {
    return manifest::stated_version(binding.string_value().value_or(""), binding.value.span);
  });
}

void bind_project_settings(engine::Bindings& bindings) {
  bindings.extend<PythonProject>()
      .edge("entry_target", [](const PythonProject& project) { return &project.get<EntryTargets>().all; })
      .edge("python_pin", [](const PythonProject& project) { return &project.get<PythonPins>().all; })
      .edge("tool_target", [](const PythonProject& project) { return &project.get<ToolTargets>().all; });
  bindings.type<EntryTarget>("PythonEntryTarget")
      .property("is_in_own_package", &EntryTarget::is_in_own_package)
      .property("module_exists", &EntryTarget::module_exists)
      .property("attribute_exists", &EntryTarget::attribute_exists)
      .edge("absence", &EntryTarget::absences)
      .edge("entry_point", &EntryTarget::entry)
      .edge("project", &EntryTarget::project)
      .edge("module", [](const EntryTarget& target) {
        return target.project->get<ProjectModules>().find(target.entry->module);
      });
  bindings.type<PythonPin>("PythonPin")
      .located(&PythonPin::span)
      .property("source", &PythonPin::source)
      .property("versions", &PythonPin::versions);
  bindings.type<ToolTarget>("PythonToolTarget")
      .located(&ToolTarget::span)
      .property("tool", &ToolTarget::tool)
      .property("version", &ToolTarget::version);
}

}  // namespace

void bind_project_links(engine::Bindings& bindings) {
  bind_project_modules(bindings);
  bind_project_settings(bindings);
}

}  // namespace seamlint::project
