#include "adapters/sources/kubernetes/object.h"

#include <algorithm>
#include <utility>

#include "adapters/sources/helm/render/rendered.h"
#include "adapters/sources/kubernetes/tables.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

std::optional<Selector> read_selector(const Object& object) {
  const Node& written = object.spec("selector");
  if (hides_children(written)) return Selector{.span = object.span(), .requirements = {.complete = false}};
  if (text_of(written).is_absent()) return std::nullopt;
  const bool is_plain = is_one_of(object.kind, {"Service", "ReplicationController"});
  // An empty selector is none for a Service, and matches every pod for the others.
  if (is_plain && written.is_map() && written.children.empty()) return std::nullopt;
  return is_plain ? Selector::of_labels(written) : Selector::of_match(written);
}

Partial<ServicePort> read_service_ports(const Object& service) {
  const Node& list = service.spec("ports");
  Partial<ServicePort> ports{.complete = !hides_children(list)};
  for (const Node& port : list.items()) {
    const std::optional<PortChoice> target =
        PortChoice::first_of({&entry_of(port, "targetPort"), &port["port"]});
    if (!target) {
      ports.complete = false;
      continue;
    }
    ports.items.push_back({port["port"] ? port["port"].span : port.span, text_of(entry_of(port, "name")),
                           number_of(port["port"]), text_or(port["protocol"], "TCP"), *target});
  }
  return ports;
}

void add_backend(Object& ingress, const Node& written, const Node& rule, const Node& route) {
  if (!written.is_map()) return;
  const Node& service = written["service"];
  const auto reference =
      std::ranges::find(ingress.references.items, service ? &service : &written, &Reference::holder);
  ingress.backends.items.push_back(
      {.span = entry_span(written),
       .service = reference == ingress.references.end() ? nullptr : &*reference,
       .port = PortChoice::first_of(
           {&service["port"]["number"], &service["port"]["name"], &written["servicePort"]}),
       .host = text_of(rule["host"]),
       .path = text_of(route["path"])});
}

void read_backends(Object& ingress) {
  ingress.backends.complete = !hides_children(ingress.spec("rules"));
  for (const char* key : {"defaultBackend", "backend"})
    add_backend(ingress, ingress.spec(key), Node(), Node());
  for (const Node& rule : ingress.spec("rules").items()) {
    for (const Node& route : rule["http"]["paths"].items())
      add_backend(ingress, route["backend"], rule, route);
  }
}

Partial<Entry> read_keys(const Object& config) {
  Partial<Entry> keys{.complete = !config.resource.is_in_doubt(Doubt::keys)};
  for (const std::string_view field : {"data", "stringData", "binaryData"}) {
    Partial<Entry> entries = entries_of(config.resource.trusted(entry_of(config.node(), field)));
    if (!entries.complete) keys.complete = false;
    for (Entry& entry : entries.items) {
      if (config.kind == "Secret" || field == "binaryData") entry.value = unknown;
      keys.items.push_back(entry);
    }
  }
  return keys;
}

Partial<Reference> read_references(const Object& object) {
  if (object.resource.is_in_doubt(Doubt::content)) return {.complete = false};
  Partial<Reference> references;
  for (const NamingField& field : naming_fields_of(object.resource))
    references.items.push_back({field, &object});
  return references;
}

Object::Role role_of(const Object& object) {
  if (!facts_of_kind(object.group, object.kind).pod_path.empty()) return Object::Role::workload;
  if (!is_built_in(object.group)) return Object::Role::other;
  if (object.kind == "Service") return Object::Role::service;
  if (object.kind == "Ingress") return Object::Role::ingress;
  return is_one_of(object.kind, {"ConfigMap", "Secret"}) ? Object::Role::config : Object::Role::other;
}

}  // namespace

Fact<bool> Reference::is_optional() const {
  const Fact<bool> stated = flag_of(entry_of(*holder, "optional"));
  return stated.is_absent() ? false : stated;
}

std::vector<const Node*> Reference::keys() const {
  std::vector<const Node*> found;
  if (const Node& key = (*holder)["key"]) found.push_back(&key);
  for (const Node& item : (*holder)["items"].items()) {
    if (const Node& key = item["key"]) found.push_back(&key);
  }
  return found;
}

Object::Object(const Scope& home, Resource rendered)
    : scope(&home), resource(std::move(rendered)), kind(resource.kind()), group(resource.group()) {
  const bool may_be_renamed = resource.is_in_doubt(Doubt::identity);
  name = may_be_renamed ? unknown : text_of(node()["metadata"]["name"]);
  const Node& written_namespace = node()["metadata"]["namespace"];
  namespace_name = may_be_renamed ? unknown : text_of(written_namespace);
  if (namespace_name && (namespace_name->empty() || holds_guess(written_namespace)))
    namespace_name = std::nullopt;
  labels = metadata(node(), "labels");
  role = role_of(*this);
  references = read_references(*this);

  if (role == Role::workload || role == Role::service ||
      (group == "policy" && kind == "PodDisruptionBudget")) {
    selector = read_selector(*this);
  }
  if (const Node* written = pod_template_of(resource)) pod = std::make_unique<Pod>(*this, *written);
  if (role == Role::service) ports = read_service_ports(*this);
  if (role == Role::ingress) read_backends(*this);
  if (role == Role::config) keys = read_keys(*this);
}

const helm::Release* Object::release() const {
  return resource.rendered() != nullptr ? resource.rendered()->rendered->release : nullptr;
}

Partial<Entry> Object::metadata(const Node& holder, std::string_view key) const {
  return entries_of(entry_of(resource.trusted(entry_of(holder, "metadata")), key));
}

bool share_namespace(const Object& left, const Object& right) {
  return !left.namespace_name || !right.namespace_name || left.namespace_name == right.namespace_name;
}

bool Reference::may_name(const Object& object) const {
  return share_namespace(*owner, object) && fits_kind(object);
}

bool Reference::fits_kind(const Object& object) const {
  // Knative has a `Service` of its own, but an autoscaler may scale a custom resource.
  return object.kind == kind && (is_built_in(object.group) || from == "HorizontalPodAutoscaler");
}

}  // namespace seamlint::kubernetes
