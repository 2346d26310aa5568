#include <algorithm>
#include <array>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/templates.h"
#include "adapters/links/deploy/container.h"
#include "adapters/sources/kubernetes/model.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// With a mark for each `$VAR` and `{{ }}`, which a tool fills in before the manifest is applied.
std::string marked_text(const Node& node) {
  if (node.is_map() || contains(node.text, "$(")) return std::string(unknown_text);
  const std::string text = mark_placeholders(node.text);
  return contains(text, "$") ? shell::expand(shell::parse_template(text), {}).value : text;
}

/// A `$VAR` stays, since it may be meant for a shell.
Fact<std::vector<shell::Text>> pod_words(const Node& list) {
  if (kubernetes::hides_children(list)) return unknown;
  std::vector<shell::Text> words;
  for (const Node& item : list.items()) {
    words.push_back(
        shell::Text::of(item.is_scalar() ? mark_placeholders(item.text) : marked_text(item), item.span));
  }
  if (words.empty()) return {};
  return words;
}

void add_pod_variables(const kubernetes::Container& source, Container& container) {
  const Partial<kubernetes::Variable> variables = source.stated_variables();
  if (!variables.complete) container.variables.push_back({.name = std::string(unknown_text)});
  for (const kubernetes::Variable& variable : variables) {
    const std::string_view value = variable.value.is_unknown() ? unknown_text : variable.value.value_or("");
    const bool is_filled_in = contains(value, "${") || contains(value, "{{");
    container.variables.push_back({.name = variable.name,
                                   .value = std::string(is_filled_in ? unknown_text : value),
                                   .span = variable.span});
  }
}

/// A name leads to the container's port of that name.
PortUse use_of(std::string_view kind, const kubernetes::PortChoice& choice,
               const kubernetes::Container& source) {
  if (choice.number) return {kind, choice.span, std::vector{*choice.number}};
  for (const kubernetes::ContainerPort& port : source.ports) {
    if (choice.name && port.name == choice.name && port.number) {
      return {kind, port.span, std::vector{*port.number}};
    }
  }
  return {kind, choice.span};
}

/// A directory may hold several editions of one installation, each in a file with its own Services.
bool is_for_other_edition(const kubernetes::Object& service, const kubernetes::Object& workload) {
  const auto is_beside_service = [&](const kubernetes::Object* other) {
    return other->kind == workload.kind && other->span().source == service.span().source;
  };
  return workload.name && !is_beside_service(&workload) &&
         std::ranges::any_of(workload.scope->named(*workload.name), is_beside_service);
}

Partial<PortUse> pod_port_uses(const kubernetes::Container& source) {
  Partial<PortUse> uses{.complete = source.probes.complete};
  for (const kubernetes::Probe& probe : source.probes) {
    if (probe.port && probe.host.is_absent()) uses.items.push_back(use_of("probe", *probe.port, source));
  }
  if (source.role == kubernetes::Container::Role::init) return uses;
  const Partial<const kubernetes::Object*>& services = source.pod->workload->scope->services_of(*source.pod);
  uses.complete = uses.complete && services.complete;
  for (const kubernetes::Object* service : services) {
    if (is_for_other_edition(*service, *source.pod->workload)) continue;
    uses.complete = uses.complete && service->ports.complete;
    for (const kubernetes::ServicePort& port : service->ports) {
      uses.items.push_back(use_of("service", port.target, source));
    }
  }
  return uses;
}

/// Whether a webhook may give it more variables.
bool may_be_added_to(const kubernetes::Pod& pod) {
  return pod.is_injected ||
         std::ranges::any_of(
             std::array{"PodPreset", "PodDefault", "ServiceBinding", "ClusterPolicy", "Policy", "Assign"},
             [&](const char* kind) { return !pod.workload->scope->of_kind(kind).empty(); });
}

Container pod_container(const kubernetes::Container& source) {
  const Node& node = *source.node;
  const kubernetes::Object& workload = *source.pod->workload;
  Container container{.in_pod = &source,
                      .span = node["name"] ? node["name"].span : node.span,
                      .name = shown(marked_text(node["name"])),
                      .workload = fmt::format("{}/{}", workload.kind,
                                              shown(marked_text(workload.node()["metadata"]["name"]))),
                      .entrypoint = pod_words(source.field("command")),
                      .arguments = pod_words(source.field("args")),
                      .working_directory = marked_text(source.field("workingDir")),
                      .port_uses = pod_port_uses(source)};
  if (node["image"]) {
    container.image = docker::parse_reference(marked_text(source.field("image")), node["image"].span);
  }
  add_pod_variables(source, container);
  const Partial<std::string_view> mounts = source.mount_paths();
  for (const std::string_view path : mounts) container.mounts.push_back({docker::image_path("", path)});
  if (!mounts.complete) container.mounts.push_back({std::string(unknown_text)});
  container.replaces_health_check = true;
  for (const char* probe : {"startupProbe", "livenessProbe", "readinessProbe"}) {
    if (const auto words = pod_words(source.field(probe)["exec"]["command"]))
      container.checks.push_back(*words);
  }
  if (may_be_added_to(*source.pod)) container.given.push_back({.name = std::string(unknown_text)});
  add_all(container.given, container.variables);
  return container;
}

}  // namespace

std::vector<Container> pod_containers(const Repo& repo) {
  const std::vector<const kubernetes::Container*>& sources = repo.get<kubernetes::Model>().containers();
  std::vector<Container> containers(sources.size());
  parallel_for(sources.size(),
               [&](std::size_t index) { containers[index] = pod_container(*sources[index]); });
  return containers;
}

}  // namespace seamlint::deploy
