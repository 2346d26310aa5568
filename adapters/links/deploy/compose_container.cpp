#include <string>
#include <unordered_map>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/container.h"
#include "adapters/sources/compose/interpolation.h"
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
  for (const compose::Mount& mount : service.mounts) container.mounts.push_back(mount.target);
  for (const compose::Port& port : service.ports) container.port_uses.items.push_back(published_port(port));
  if (service.standalone != nullptr) keep_shared(container, service, *service.standalone);
  if (service.is_partial) {
    container.entrypoint = unknown;
    container.port_uses.complete = false;
  }
  return container;
}

}  // namespace seamlint::deploy
