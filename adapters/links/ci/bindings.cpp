#include "adapters/links/ci/bindings.h"

#include <algorithm>

#include "adapters/links/ci/coverage.h"
#include "adapters/links/ci/history.h"
#include "adapters/links/ci/installs.h"
#include "adapters/links/ci/leg_toolchains.h"
#include "adapters/links/commands/reach.h"
#include "adapters/links/commands/scripts.h"
#include "adapters/sources/tasks/tox.h"
#include "adapters/sources/tasks/tox_names.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

using engine::Arguments;
using engine::Neighbors;
using manifest::PythonProject;

void add_reached(const ci::Leg& leg, const Arguments& /*arguments*/, Neighbors& out) {
  const commands::Reach& reach = commands::reach_of(leg);
  if (!reach.is_complete) out.mark_incomplete();
  for (const commands::Reach::Entry& entry : reach.entries) {
    if (!out.add(entry.command)) return;
  }
}

void add_leg_toolchains(const ci::Leg& leg, const Arguments& arguments, Neighbors& out) {
  const engine::Value language = arguments["language"];
  if (!leg.is_complete) out.mark_incomplete();
  for (const Toolchain& toolchain : leg.get<LegToolchains>().all) {
    if (language.is_null() || language.as_string() == name_of(toolchain.language)) out.add(toolchain);
  }
}

/// The edge to the toolchain of one language that is in force for a command.
auto in_force(Toolchain::Language language) {
  return [language](const Command& command) -> Fact<const Toolchain*> {
    if (command.leg() == nullptr) return unknown;
    const Toolchain* toolchain =
        command.leg()->get<LegToolchains>().in_force.at(&command)[std::size_t(language)];
    if (toolchain == nullptr) return unknown;
    return toolchain;
  };
}

std::vector<std::string_view> other_factors(const commands::TaskCall& call) {
  std::vector<std::string_view> factors = split(call.name.value, '-');
  std::erase_if(factors,
                [](std::string_view factor) { return factor.empty() || tasks::is_python_factor(factor); });
  return factors;
}

void bind_reach(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("ci_command",
                               [](const Repo& repo, const Arguments& arguments, Neighbors& out) {
                                 add_ci_commands(repo, nullptr, arguments["program"].as_string(), out);
                               });
  bindings.extend<PythonProject>().edge(
      "ci_command", [](const PythonProject& project, const Arguments& arguments, Neighbors& out) {
        add_ci_commands(project.repo(), &project, arguments["program"].as_string(), out);
      });
  bindings.extend<ci::Leg>()
      .edge("command", add_reached)
      .edge("environment",
            [](const ci::Leg& leg) -> const auto& { return commands::reach_of(leg).environments; });
  bindings.extend<Command>()
      .property("is_opaque", [](const Command& command) { return commands::entry_of(command).is_opaque; })
      .edge("script", [](const Command& command) { return commands::entry_of(command).script; })
      .edge("task_call",
            [](const Command& command) -> const auto& { return commands::entry_of(command).calls; })
      .edge("python_project", projects_worked_on)
      .edge("cargo_manifest", cargo_workspace_of)
      .edge("npm_package", npm_package_of);
  bindings.extend<commands::Script>().edge("prerequisite", &commands::Script::prerequisites);
  bindings.type<commands::TaskCall>("CiTaskCall")
      .located([](const commands::TaskCall& call) { return ci::supplier_of(call.name); })
      .property("runner", &commands::TaskCall::runner)
      .property("name", [](const commands::TaskCall& call) -> const auto& { return call.name.value; })
      .property("factors", other_factors)
      .property("is_file", &commands::TaskCall::is_file)
      .edge("task", &commands::TaskCall::definitions)
      .edge("tox_config", &commands::TaskCall::tox);
}

void bind_installs(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("python_pin",
                               [](const Repo& repo, const Arguments& arguments, Neighbors& out) {
                                 const engine::Value name = arguments["name"];
                                 for (const manifest::Requirement& pin : repo.get<PythonPins>().all) {
                                   if (name.is_null() || pin.name == name.as_string()) out.add(pin);
                                 }
                               });
  bindings.extend<Command>().edge("python_install", python_installs);
  bindings.type<PythonInstall>("CiPythonInstall")
      .property("installer", &PythonInstall::installer)
      .edge("project", &PythonInstall::projects)
      .edge("section", &PythonInstall::sections)
      .edge("requirement", &PythonInstall::requirements);
  bindings.type<SectionRequest>("CiSectionRequest")
      .located([](const SectionRequest& request) { return ci::supplier_of(request.name); })
      .property("kind", &SectionRequest::kind)
      .property("name",
                [](const SectionRequest& request) -> Fact<std::string> {
                  if (!request.name.is_known()) return unknown;
                  return manifest::normalize_name(request.name.value);
                })
      .edge("project", &SectionRequest::projects);
}

void bind_toolchains(engine::Bindings& bindings) {
  bindings.extend<ci::Leg>()
      .property("named_pythons",
                [](const ci::Leg& leg) -> const auto& { return leg.get<LegToolchains>().named_pythons; })
      .edge("toolchain", add_leg_toolchains);
  bindings.extend<Command>()
      .edge("python", in_force(Toolchain::Language::python))
      .edge("node", in_force(Toolchain::Language::node))
      .edge("rust", in_force(Toolchain::Language::rust));
  bindings.type<Toolchain>("CiToolchain")
      .located([](const Toolchain& toolchain) { return ci::supplier_of(toolchain.text); })
      .property("language", &Toolchain::language)
      .property("source", &Toolchain::source)
      .property("text", [](const Toolchain& toolchain) { return ci::shown(toolchain.text); })
      .property("versions", &Toolchain::versions)
      .property("minor", &Toolchain::minor)
      .property("is_numbered", [](const Toolchain& toolchain) { return toolchain.versions.has_value(); })
      .property("is_installed", &Toolchain::is_installed)
      .edge("next", &Toolchain::next);
}

}  // namespace

void bind_ci_links(engine::Bindings& bindings) {
  bind_reach(bindings);
  bind_installs(bindings);
  bind_toolchains(bindings);
  bindings.extend<ci::PathFilter::Pattern>().property("matched_earlier", matched_earlier);
}

}  // namespace seamlint::ci_links
