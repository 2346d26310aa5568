#include "adapters/sources/kubernetes/pod.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/helm/charts/release.h"
#include "adapters/sources/kubernetes/scope.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

Partial<ContainerPort> read_container_ports(const Node& list) {
  Partial<ContainerPort> ports{.complete = !hides_children(list)};
  for (const Node& port : list.items()) {
    if (hides_children(port)) ports.complete = false;
    const Node& number = port["containerPort"];
    ports.items.push_back({number ? number.span : port.span, text_of(entry_of(port, "name")),
                           number_of(number), text_or(port["protocol"], "TCP")});
  }
  return ports;
}

Partial<Probe> read_probes(const Node& container) {
  Partial<Probe> probes{.complete = !hides_children(container)};
  for (const Node& probe : container.entries()) {
    if (!is_one_of(probe.key, {"livenessProbe", "readinessProbe", "startupProbe"})) continue;
    for (const Node& action : probe.entries()) {
      if (!is_one_of(action.key, {"httpGet", "tcpSocket", "grpc", "exec"}) || !action.is_map()) continue;
      probes.items.push_back({.span = entry_span(probe),
                              .kind = without_suffix(probe.key, "Probe"),
                              .action = action.key,
                              .port = PortChoice::first_of({&action["port"]}),
                              .host = text_of(action["host"]),
                              .path = text_of(action["path"])});
    }
  }
  return probes;
}

Container read_container(const Pod& pod, const Node& node, bool is_init) {
  Container container{.pod = &pod, .node = &node, .name = text_of(node["name"])};
  container.ports = read_container_ports(container.field("ports"));
  container.probes = read_probes(pod.workload->resource.trusted(node));
  if (is_init) {
    container.role =
        node["restartPolicy"].text == "Always" ? Container::Role::sidecar : Container::Role::init;
  }
  return container;
}

/// Each webhook has its keys below a domain of its own, and one of them may switch it off.
bool asks_for_injection(const Node& metadata) {
  std::set<std::string_view> asked;
  std::set<std::string_view> refused;
  for (const std::string_view field : {"labels", "annotations"}) {
    for (const Node& entry : metadata[field].entries()) {
      if (!contains(entry.key, "inject") && entry.key != "dapr.io/enabled") continue;
      const std::string_view domain = before(entry.key, "/");
      if (!is_one_of(to_lower(entry.text), {"false", "disabled", "no", "off"})) {
        asked.insert(domain);
      } else if (entry.key.ends_with("inject") || entry.key.ends_with("injection")) {
        refused.insert(domain);
      }
    }
  }
  return !std::ranges::includes(refused, asked);
}

/// The ConfigMaps or Secrets that the map `holder` of a pod names.
Partial<const Object*> sources_named_by(const Pod& pod, const Node& holder) {
  const std::vector<Reference>& references = pod.workload->references.items;
  const auto reference = std::ranges::find(references, &holder, &Reference::holder);
  if (reference == references.end()) return {};
  return pod.workload->scope->targets_of(*reference);
}

void add_all_keys(const Pod& pod, const Node& source, Partial<Variable>& variables) {
  const Fact<std::string_view> prefix = text_of(source["prefix"]);
  const Partial<const Object*> objects =
      sources_named_by(pod, source[source["secretRef"] ? "secretRef" : "configMapRef"]);
  if (prefix.is_unknown() || !objects.complete || objects.items.empty()) variables.complete = false;
  if (prefix.is_unknown()) return;
  for (const Object* object : objects) {
    // One with no keys is a shell that something else fills.
    if (!object->keys.complete || object->keys.items.empty()) variables.complete = false;
    if (is_too_long_to_share(object->keys.items.size(), object->scope->count_references(*object->name))) {
      variables.complete = false;
      continue;
    }
    for (const Entry& key : object->keys) {
      variables.items.push_back({key.span, std::string(prefix.value_or("")).append(key.key),
                                 objects.items.size() == 1 ? key.value : unknown, "envFrom"});
    }
  }
}

Fact<std::string_view> value_from(const Pod& pod, const Node& source) {
  const Partial<const Object*> objects = sources_named_by(pod, source);
  if (objects.items.size() != 1) return unknown;
  const std::vector<Entry>& keys = objects.items.front()->keys.items;
  const auto key = std::ranges::find(keys, source["key"].text, &Entry::key);
  return key == keys.end() ? unknown : key->value;
}

Variable read_variable(const Pod& pod, const Node& entry) {
  const Node& name = entry["name"];
  const Node& sources = entry["valueFrom"];
  if (sources.entries().empty()) return {name.span, name.text, text_with_references(entry["value"]), "value"};
  return {name.span, name.text, value_from(pod, sources.children[0]), sources.children[0].key};
}

void add_volume_names(const Node& list, bool has_metadata, Partial<VolumeName>& names) {
  if (hides_children(list)) names.complete = false;
  for (const Node& item : list.items()) {
    const Node& name = entry_of(has_metadata ? entry_of(item, "metadata") : item, "name");
    if (!text_of(name).is_absent()) names.items.push_back({&name});
  }
}

}  // namespace

const Node& Container::field(std::string_view key) const {
  return pod->workload->resource.trusted(entry_of(*node, key));
}

const Node& Container::security(std::string_view key) const {
  const Node& own = entry_of(field("securityContext"), key);
  return text_of(own).is_absent() ? entry_of(entry_of((*pod->node)["spec"], "securityContext"), key) : own;
}

Partial<Variable> Container::variables() const {
  Partial<Variable> found = stated_variables();
  if (const helm::Release* release = pod->workload->release(); release != nullptr && !release->is_complete())
    found.mark_incomplete({"whoever installs the chart may set more variables", release->span});
  return found;
}

Partial<Variable> Container::stated_variables() const {
  const Node& sources = field("envFrom");
  const Node& entries = field("env");
  Partial<Variable> found{.complete = !hides_children(sources) && !hides_children(entries)};
  for (const Node& source : sources.items()) add_all_keys(*pod, source, found);
  for (const Node& entry : entries.items()) {
    if (text_of(entry["name"])) {
      found.items.push_back(read_variable(*pod, entry));
    } else {
      found.complete = false;
    }
  }
  return found;
}

Partial<std::string_view> Container::mount_paths() const {
  const Node& mounts = field("volumeMounts");
  Partial<std::string_view> paths{.complete = !hides_children(mounts)};
  for (const Node& mount : mounts.items()) {
    if (const Fact<std::string_view> path = text_of(mount["mountPath"])) {
      paths.items.push_back(*path);
    } else {
      paths.complete = false;
    }
  }
  return paths;
}

Partial<VolumeName> Container::mounts() const {
  Partial<VolumeName> names;
  add_volume_names(field("volumeMounts"), false, names);
  return names;
}

Partial<VolumeName> Pod::volumes() const {
  Partial<VolumeName> names;
  add_volume_names(workload->resource.trusted(entry_of((*node)["spec"], "volumes")), false, names);
  if (workload->kind == "StatefulSet") add_volume_names(workload->spec("volumeClaimTemplates"), true, names);
  return names;
}

std::string_view name_of(Container::Role role) {
  constexpr std::array<std::string_view, 3> names = {"main", "init", "sidecar"};
  return names[static_cast<std::size_t>(role)];
}

Pod::Pod(const Object& owner, const Node& written) : workload(&owner), node(&written) {
  labels = owner.metadata(written, "labels");
  is_injected = asks_for_injection(written["metadata"]);
  const Node& spec = written["spec"];
  containers.complete = !hides_children(spec) && !owner.resource.is_in_doubt(Doubt::content);
  for (const std::string_view key : {"containers", "initContainers"}) {
    if (hides_children(entry_of(spec, key))) containers.complete = false;
    for (const Node& container : spec[key].items()) {
      if (hides_children(container)) {
        containers.complete = false;
      } else {
        containers.items.push_back(read_container(*this, container, key == "initContainers"));
      }
    }
  }
}

}  // namespace seamlint::kubernetes
