#include <algorithm>
#include <iterator>
#include <string>
#include <unordered_map>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/secrets.h"
#include "adapters/links/deploy/container.h"
#include "adapters/sources/compose/commands.h"
#include "adapters/sources/compose/env_files.h"
#include "adapters/sources/compose/interpolation.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using compose::Service;

PortUse published_port(const compose::Port& port) {
  // Each number of a range is listed.
  constexpr std::int64_t max_range_size = 256;
  PortUse use{.kind = "published", .span = port.span};
  if (!port.first || *port.first > *port.last || *port.last - *port.first >= max_range_size) return use;
  use.numbers = std::vector<std::int64_t>();
  for (std::int64_t step = 0; step <= *port.last - *port.first; ++step)
    use.numbers->push_back(*port.first + step);
  return use;
}

/// Makes unknown what the service has from the main file alone, so that a finding holds with and without it.
void keep_shared(Container& container, const Service& merged, const Service& alone) {
  if (merged.entrypoint && !alone.entrypoint) container.entrypoint = unknown;
  if (merged.command && !alone.command) container.arguments = unknown;
  if (merged.working_directory && !alone.working_directory) {
    container.working_directory = unknown_text;
  }
  if (!alone.image) container.image.reset();
  if (alone.ports.empty()) container.port_uses = {.complete = merged.ports.empty()};
  std::unordered_map<std::string, std::string> own;
  for (const compose::Setting& setting : compose::variables_of(alone)) own[setting.name] = setting.value;
  for (docker::Variable& variable : container.variables) {
    const auto found = own.find(variable.name);
    if (found == own.end() || found->second != variable.value) variable.value = unknown_text;
  }
}

Mount bound_mount(const compose::Mount& mount) {
  const Fact<std::string> source = mount.bound ? mount.bound->resolve() : unknown;
  const bool is_tracked = source && (source->empty() || repo_of(mount.span).exists(*source) == Truth::yes);
  return {docker::image_path("", mount.target), is_tracked ? std::optional(*source) : std::nullopt};
}

/// Adds the settings of the twin of each untracked env file, or else one with an unknown name.
void add_twins(const Service& service, std::vector<docker::Variable>& given) {
  for (const compose::EnvironmentFile& use : service.environment_files) {
    if (use.file != nullptr) continue;
    const File* twin = compose::twin_of(repo_of(service.span), use.path.resolve().value_or(""));
    if (twin == nullptr) given.push_back({.name = std::string(unknown_text)});
    for (const compose::Setting& setting :
         twin != nullptr ? compose::entries_of(*twin) : std::vector<compose::Setting>()) {
      given.push_back({.name = setting.name, .value = setting.value, .span = setting.span});
    }
  }
}

std::vector<docker::Variable> given_to(const Container& container) {
  const Service& service = *container.service;
  std::vector<docker::Variable> given;
  // `add_twins` speaks for the files that are not tracked.
  const auto is_stated = [](const auto& setting) {
    return is_known(setting.name) || is_env_file(*setting.span.source);
  };
  for (const Service* variant : service.variants) {
    if (variant == &service || compose::is_run_without(*service.project_file, *variant->project_file))
      continue;
    add_twins(*variant, given);
    for (const compose::Setting& setting : compose::variables_of(*variant)) {
      if (is_stated(setting)) given.push_back({.name = setting.name, .span = setting.span});
    }
  }
  for (docker::Variable& variable : given) variable.value = unknown_text;
  const bool has_computed_name = !std::ranges::all_of(service.environment, is_known, &compose::Setting::name);
  if (service.is_partial || service.has_unread_variant || has_computed_name)
    given.push_back({.name = std::string(unknown_text)});
  add_twins(service, given);
  std::ranges::copy_if(container.variables, std::back_inserter(given), is_stated);
  keep_last(given, &docker::Variable::name);
  return given;
}

}  // namespace

Container compose_container(const Service& service) {
  Container container{.service = &service,
                      .span = service.span,
                      .name = service.name,
                      .workload = fmt::format("compose/{}", service.name),
                      .entrypoint = service.entrypoint,
                      .arguments = service.command};
  if (service.image) container.image = docker::parse_reference(service.image->value, service.image->written);
  if (service.working_directory) container.working_directory = service.working_directory->value;
  for (const compose::Setting& setting : compose::variables_of(service)) {
    container.variables.push_back({.name = setting.name, .value = setting.value, .span = setting.span});
  }
  for (const compose::Mount& mount : service.mounts) container.mounts.push_back(bound_mount(mount));
  container.user = service.user;
  if (service.health_check) container.checks.push_back(*service.health_check);
  container.replaces_health_check = service.health_check || service.is_partial;
  for (const compose::Port& port : service.ports) container.port_uses.items.push_back(published_port(port));
  if (service.standalone != nullptr) keep_shared(container, service, *service.standalone);
  if (service.is_partial) {
    container.entrypoint = unknown;
    container.port_uses.complete = false;
  }
  container.given = given_to(container);
  return container;
}

}  // namespace seamlint::deploy
