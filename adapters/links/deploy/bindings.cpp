#include "adapters/links/deploy/bindings.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/directory.h"
#include "adapters/links/deploy/absent_inputs.h"
#include "adapters/links/deploy/builds.h"
#include "adapters/links/deploy/dependencies.h"
#include "adapters/links/deploy/deployment.h"
#include "adapters/links/deploy/image/bindings.h"
#include "adapters/links/deploy/image_lists.h"
#include "adapters/links/deploy/ports.h"
#include "adapters/links/deploy/shipping.h"
#include "adapters/links/deploy/startup.h"
#include "adapters/sources/docker/bindings.h"
#include "adapters/sources/kubernetes/pod.h"
#include "adapters/sources/python/standard_library.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Build;
using engine::Arguments;
using engine::Bindings;
using engine::Neighbors;

/// The builds that ship each project.
struct Shipments {
  explicit Shipments(const Repo& repo) {
    const std::deque<Build>& builds = repo.get<Builds>().all();
    std::vector<std::vector<const manifest::PythonProject*>> shipped(builds.size());
    parallel_for(builds.size(), [&](std::size_t index) { shipped[index] = shipped_projects(builds[index]); });
    for (std::size_t index = 0; index < builds.size(); ++index) {
      for (const auto* project : shipped[index]) by_project[project].push_back(&builds[index]);
    }
  }

  std::unordered_map<const manifest::PythonProject*, std::vector<const Build*>> by_project;
};

struct ContainerVariables {
  explicit ContainerVariables(const Container& container) {
    for (const docker::Variable& variable : container.variables) environment.set(variable, store);
  }

  docker::VariableStore store;
  docker::Environment environment;
};

/// The list under `key`, or an empty one.
template <class Map>
auto listed(const Map& map, typename Map::key_type key) {
  const auto found = map.find(key);
  return found == map.end() ? decltype(std::span(found->second))() : std::span(found->second);
}

Truth is_external(const Process& process, std::string_view module) {
  const std::string_view top_level = before(module, ".");
  return python::is_standard_module(top_level) ? Truth::yes : has_dependency(*process.build, top_level);
}

Truth has_namesake(const docker::Input& input) {
  if (!is_known(input.path)) return Truth::unknown;
  const Repo& repo = *input.step->stage->build->repo;
  const std::string ending = "/" + input.path;
  const auto has_ending = [&](std::string_view path) { return path == input.path || path.ends_with(ending); };
  return truth(std::ranges::any_of(repo.files_named(file_name(input.path)), has_ending, &File::path) ||
               std::ranges::any_of(repo.get<Directories>().by_path(),
                                   [&](const auto& directory) { return has_ending(directory.first); }));
}

void add_builds(const Repo& repo, const Arguments& /*arguments*/, Neighbors& out) {
  // Working this out for all builds at once uses every core.
  if (out.needs("shipped_project")) repo.get<Shipments>();
  out.add(repo.get<Builds>().all());
}

void bind_build_links(Bindings& bindings) {
  bindings.extend<Repo>().edge("docker_build", add_builds);
  bindings.extend<Build>()
      .edge("container",
            [](const Build& build, const Arguments&, Neighbors& out) {
              for (const Process* process : build.repo->get<Deployment>().processes_of(build)) {
                out.add(process->container);
              }
            })
      .edge("process", [](const Build& build) { return build.repo->get<Deployment>().processes_of(build); })
      .edge("installed_project", [](const Build& build) { return projects_of(installs_of(build)); })
      .edge("shipped_project", shipped_projects);
  bind_absent_inputs(bindings);
  bindings.extend<docker::BuildSetting>().edge("given_to", [](const docker::BuildSetting& argument) {
    return repo_of(argument.span).get<Builds>().given(argument);
  });
  bindings.extend<docker::Input>().property("has_namesake", has_namesake);
  bindings.extend<docker::Command>()
      .edge("installed_project",
            [](const docker::Command& command) { return projects_of(installs_of(command)); })
      .edge("npm_package", npm_package_of)
      .edge("go_module", go_module_of)
      .edge("cargo_package", cargo_packages_of);
  bindings.extend<compose::Service>().edge("build", [](const compose::Service& service) {
    return repo_of(service.span).get<Builds>().of_service(service);
  });
  bindings.extend<manifest::PythonProject>().edge("shipped_in", [](const manifest::PythonProject& project) {
    return listed(project.repo().get<Shipments>().by_project, &project);
  });
}

void bind_containers(Bindings& bindings) {
  bindings.extend<Repo>().edge(
      "container", [](const Repo& repo) -> const auto& { return repo.get<Deployment>().containers(); });
  bindings
      .types<Container>({"ComposeContainer", "PodContainer"},
                        [](const Container& container) { return container.in_pod != nullptr; })
      .located(&Container::span)
      .property("name", &Container::name)
      .property("workload", &Container::workload)
      .edge("image", &Container::image)
      .edge("build", &Container::builds)
      .edge("process",
            [](const Container& container) {
              return repo_of(container.span).get<Deployment>().processes_of(container);
            })
      .edge("variable",
            [](const Container& container, const Arguments& arguments, Neighbors& out) {
              docker::add_variables(out.keeper().keep(ContainerVariables(container)).environment, arguments,
                                    out);
            })
      .edge("port_use", &Container::port_uses)
      .edge("service", &Container::service)
      .edge("in_pod", &Container::in_pod);
  bindings.extend<Repo>().edge("image_list",
                               [](const Repo& repo) -> const auto& { return repo.get<ImageLists>().all; });
  bindings.type<ImageList>("ImageList").located(&ImageList::span).property("names", &ImageList::names);
  bindings.type<PortUse>("ContainerPortUse")
      .located(&PortUse::span)
      .property("kind", &PortUse::kind)
      .property(
          "number",
          [](const PortUse& use) { return use.numbers ? Fact<std::int64_t>(use.numbers->front()) : unknown; })
      .property("numbers", &PortUse::numbers);
}

void bind_processes(Bindings& bindings) {
  bindings.extend<Repo>().edge("container_process", [](const Repo& repo, const Arguments&, Neighbors& out) {
    if (out.needs("startup_import") || out.needs("startup_module")) repo.get<StartupIndex>();
    out.add(repo.get<Deployment>().processes());
  });
  bindings.type<Process>("ContainerProcess")
      .property("description",
                [](const Process& process) -> const std::string& {
                  return process.container != nullptr ? process.container->workload
                                                      : process.build->description;
                })
      .property("ports", [](const Process& process) { return stated_ports(process); })
      .edge("build", &Process::build)
      .edge("stage", &Process::stage)
      .edge("container", &Process::container)
      .edge("command", [](const Process& process) -> const auto& { return process.get<Launch>().command; })
      .edge("stated_command",
            [](const Process& process) -> const auto& { return process.get<Launch>().stated_commands; })
      .edge("variable",
            [](const Process& process, const Arguments& arguments, Neighbors& out) {
              docker::add_variables(process.get<Launch>().environment, arguments, out);
            })
      .edge("entry", [](const Process& process) -> const auto& { return process.get<Program>().entry; })
      .edge("startup_module",
            [](const Process& process) -> const auto& { return process.get<Startup>().modules; })
      .edge("startup_import",
            [](const Process& process) -> const auto& { return process.get<Startup>().imports; })
      .edge("occurrence", [](const Process& process, const Arguments& arguments) {
        return find_occurrence(process, arguments["number"].text());
      });
  bindings.type<Occurrence>("Occurrence")
      .located(&Occurrence::span)
      .property("text", [](const Occurrence& occurrence) { return occurrence.span.text(); });
}

void bind_startup(Bindings& bindings) {
  bindings.extend<Repo>().edge(
      "startup_module", [](const Repo& repo) -> const auto& { return repo.get<StartupIndex>().modules; });
  bindings.extend<python::Module>().edge("started_in", [](const python::Module& module) {
    return listed(module.file().repo().get<StartupIndex>().processes, &module);
  });
  bindings.type<Entry>("ProcessEntry")
      .located(&Entry::span)
      .property("kind",
                [](const Entry& entry) { return std::string_view(entry.is_script ? "script" : "module"); })
      .property("name", &Entry::name)
      .property("attribute",
                [](const Entry& entry) { return entry.attribute.empty() ? nullptr : &entry.attribute; })
      .property("is_in_image", &Entry::is_in_image)
      .property("is_first_party", is_first_party)
      .property("is_external",
                [](const Entry& entry) {
                  return entry.is_script ? Truth::no : is_external(*entry.process, entry.name);
                })
      .property("may_be_generated", [](const Entry& entry) { return may_be_generated(entry); })
      .property("has_config_file", &Entry::has_config_file)
      .edge("module", [](const Entry& entry) -> Fact<const python::Module*> {
        if (entry.is_in_image == Truth::unknown) return unknown;
        if (!entry.file || !entry.file->file.path.ends_with(".py")) return {};
        return &python::module_of(*entry.file->file.source);
      });
  bindings.type<StartupImport>("StartupImport")
      .located(&StartupImport::span)
      .property("name", &StartupImport::name)
      .property("source", [](const StartupImport& import) -> const auto& { return import.source->path(); })
      .property("is_in_image", &StartupImport::is_in_image)
      .property("is_external", [](const StartupImport& import) {
        return import.is_relative ? Truth::no : is_external(*import.process, import.name);
      });
}

}  // namespace

void bind_deploy(Bindings& bindings) {
  bind_build_links(bindings);
  bind_containers(bindings);
  bind_processes(bindings);
  bind_startup(bindings);
  bind_images(bindings);
}

}  // namespace seamlint::deploy
