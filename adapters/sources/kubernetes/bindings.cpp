#include "adapters/sources/kubernetes/bindings.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <unordered_set>

#include "adapters/links/helm/releases.h"
#include "adapters/sources/kubernetes/broken_manifests.h"
#include "adapters/sources/kubernetes/kustomize/bindings.h"
#include "adapters/sources/kubernetes/kustomize/kustomization.h"
#include "adapters/sources/kubernetes/model.h"
#include "adapters/sources/kubernetes/tables.h"
#include "base/lists.h"

namespace seamlint::kubernetes {
namespace {

using engine::Arguments;
using engine::Neighbors;
using Objects = std::vector<const Object*>;

struct KeyUse {
  const Node* node;
};

/// From a `Model` or a `Scope`.
template <class Holder>
void add_objects(const Holder& holder, const Arguments& arguments, Neighbors& out) {
  const engine::Value kind = arguments["kind"];
  const engine::Value name = arguments["name"];
  if (name.is_null()) {
    out.add(kind.is_null() ? holder.objects() : holder.of_kind(kind.as_string()));
    return;
  }
  for (const Object* object : holder.named(name.as_string())) {
    if ((kind.is_null() || object->kind == kind.as_string()) && !out.add(object)) return;
  }
}

void add_objects_of_tree(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const auto stated = [&](const char* name) {
    return arguments[name].is_null() ? std::string_view() : arguments[name].as_string();
  };
  doubt_if_broken(repo, stated("kind"), stated("name"), out);
  add_objects(repo.get<Model>(), arguments, out);
}

template <Object::Role Wanted>
void add_objects_in_role(const Repo& repo, const Arguments& /*arguments*/, Neighbors& out) {
  for (const Object* object : repo.get<Model>().objects()) {
    if (object->role == Wanted && !out.add(object)) return;
  }
}

template <class Keep>
Objects distinct(Objects objects, Keep keep) {
  std::unordered_set<const Object*> seen;
  std::erase_if(objects, [&](const Object* object) { return !keep(*object) || !seen.insert(object).second; });
  return objects;
}

Objects equal_but_for(const Scope& scope, std::string_view name, const Arguments& arguments) {
  std::vector<std::string_view> suffixes;
  for (const engine::Value& suffix : arguments["ignoring"].as_list()) suffixes.push_back(suffix.as_string());
  return scope.names().equal_but_for(name, suffixes);
}

Partial<const Object*> namesakes_of(const Object& object, const Arguments& arguments) {
  if (!object.name) return {.complete = object.name.is_absent()};
  Objects found;
  for (const std::string_view name : object.resource.names()) {
    const Objects more = equal_but_for(*object.scope, name, arguments);
    add_all(found, more);
  }
  return {distinct(found,
                   [&](const Object& other) { return &other != &object && share_namespace(object, other); })};
}

Partial<const Object*> lookalikes_of(const Reference& reference, const Arguments& arguments) {
  const Fact<std::string_view> name = reference.name();
  if (!name) return {.complete = false};
  const auto size = [&](const char* parameter) {
    return static_cast<std::size_t>(std::max<std::int64_t>(0, arguments[parameter].as_integer()));
  };
  const Scope& scope = *reference.owner->scope;
  Objects found = equal_but_for(scope, *name, arguments);
  const Objects near = scope.names().within(*name, reference.kind, size("edits"), size("min_length"));
  add_all(found, near);
  return {distinct(found, [&](const Object& other) { return reference.fits_kind(other); })};
}

void add_targets_in_any_scope(const Reference& reference, const Arguments& /*arguments*/, Neighbors& out) {
  const Scope& scope = *reference.owner->scope;
  if (!scope.targets_of(reference).complete) out.mark_incomplete();
  doubt_if_broken(scope.repo(), "", reference.node->text, out);
  for (const Object* object : scope.repo().get<Model>().named(reference.node->text)) {
    if (reference.may_name(*object) && !out.add(object)) return;
  }
}

Fact<std::vector<std::string>> label_texts(const Labels& labels) {
  if (!labels.complete) return unknown;
  std::vector<std::string> texts;
  for (const Entry& label : labels) {
    if (!label.value) return unknown;
    texts.push_back(label_text(label.key, *label.value));
  }
  return texts;
}

Fact<std::vector<Fact<std::string_view>>> words_of(const Node& list) {
  if (hides_children(list)) return unknown;
  if (!list.is_list()) return {};
  std::vector<Fact<std::string_view>> words;
  for (const Node& word : list.items()) words.push_back(text_with_references(word));
  return words;
}

/// Plain YAML cannot show doubt, so none is given for an object that has any.
Fact<const Node*> if_exact(const Object& object, const Node& part) {
  return object.resource.is_in_doubt(Doubt::details) ? unknown : Fact<const Node*>(&part);
}

Fact<std::string_view> type_of(const Object& object) {
  if (object.kind == "Service") return text_or(object.spec("type"), "ClusterIP");
  return object.kind == "Secret" ? text_or(object.resource.trusted(object.node()["type"]), "Opaque")
                                 : Fact<std::string_view>();
}

std::string name_of_scope(const Scope& scope) {
  if (scope.release() == nullptr) return scope.directory();
  return fmt::format("{}: {}", scope.directory(), helm::description_of(*scope.release()));
}

std::size_t hash_of(const Node& node) {
  std::size_t hash = std::hash<std::string>()(node.key + '\0' + node.text);
  // The order of a map's entries does not count.
  for (const Node& child : node.children)
    hash = hash * (node.is_list() ? 31 : 1) +
           std::hash<std::string>()(node.key + std::to_string(hash_of(child)));
  return hash;
}

void bind_scopes(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("kubernetes_scope", [](const Repo& repo) -> const auto& { return repo.get<Model>().scopes(); })
      .edge("kubernetes_object", add_objects_of_tree)
      .edge("kubernetes_workload", add_objects_in_role<Object::Role::workload>)
      .edge("kubernetes_service", add_objects_in_role<Object::Role::service>)
      .edge("kubernetes_ingress", add_objects_in_role<Object::Role::ingress>);
  bindings.type<Scope>("KubernetesScope")
      .property("directory", &Scope::directory)
      .property("name", name_of_scope)
      .property("is_open", &Scope::is_open)
      .edge("release", &Scope::release)
      .edge("kustomization", &Scope::kustomization)
      .edge("object", add_objects<Scope>)
      .edge("repo", &Scope::repo);
}

void bind_objects(engine::Bindings& bindings) {
  bindings
      .types<Object>({"KubernetesWorkload", "KubernetesService", "KubernetesIngress", "KubernetesConfig",
                      "KubernetesOtherObject"},
                     &Object::role)
      .located(&Object::span)
      .property("api_version", [](const Object& object) { return text_of(object.node()["apiVersion"]); })
      .property("group", &Object::group)
      .property("kind", &Object::kind)
      .property("name", &Object::name)
      .property("original_name", [](const Object& object) { return object.resource.names().front(); })
      .property("namespace", &Object::namespace_name)
      .property("is_custom", [](const Object& object) { return !is_built_in(object.group); })
      .property("labels", [](const Object& object) { return label_texts(object.labels); })
      .property("replicas", [](const Object& object) { return number_of(object.spec("replicas")); })
      .property("type", type_of)
      .property(
          "helm_hook",
          [](const Object& object) {
            return text_of(entry_of(entry_of(object.node()["metadata"], "annotations"), "helm.sh/hook"));
          })
      .property("digest", [](const Object& object) { return fmt::format("{:x}", hash_of(object.node())); })
      .edge("earlier_twin", [](const Object& object) { return object.scope->earlier_twins_of(object); })
      .edge("release", &Object::release)
      .edge("origin",
            [](const Object& object) {
              return object.release() != nullptr ? std::span(object.resource.rendered()->origins)
                                                 : std::span<const helm::Origin>();
            })
      .edge("skipped_branch",
            [](const Object& object) {
              return object.release() != nullptr ? std::span(*object.resource.rendered()->skipped)
                                                 : std::span<const helm::SourceText>();
            })
      .property("is_headless", [](const Object& object) { return object.spec("clusterIP").text == "None"; })
      .edge("label", &Object::labels)
      .edge("annotation", [](const Object& object) { return object.metadata(object.node(), "annotations"); })
      .edge("node", [](const Object& object) { return if_exact(object, object.node()); })
      .edge("scope", &Object::scope)
      .edge("selector", &Object::selector)
      .edge("selected_pod", [](const Object& object) { return object.scope->pods_selected_by(object); })
      .edge("selected_object", [](const Object& object) { return object.scope->objects_selected_by(object); })
      .edge("reference", &Object::references)
      .edge("referenced_by", [](const Object& object) { return object.scope->references_to(object); })
      .edge("namesake", namesakes_of)
      .edge("pod", &Object::pod)
      .edge("port", &Object::ports)
      .edge("backend", &Object::backends)
      .edge("entry", &Object::keys);
}

void bind_labels(engine::Bindings& bindings) {
  bindings.type<Entry>("KubernetesEntry")
      .located(&Entry::span)
      .property("key", &Entry::key)
      .property("value", &Entry::value);
  bindings.type<Selector>("KubernetesSelector")
      .located(&Selector::span)
      .property("text", &Selector::text)
      .edge("requirement", &Selector::requirements);
  bindings.type<Requirement>("KubernetesRequirement")
      .located(&Requirement::span)
      .property("key", &Requirement::key)
      .property("operator", &Requirement::op)
      .property("values", &Requirement::values)
      .property("is_set_by_controller", &Requirement::is_set_by_controller);
}

void bind_pods(engine::Bindings& bindings) {
  bindings.type<Pod>("KubernetesPod")
      .located([](const Pod& pod) {
        const Node& labels = (*pod.node)["metadata"]["labels"];
        return entry_span(labels ? labels : *pod.node);
      })
      .property("labels", [](const Pod& pod) { return label_texts(pod.labels); })
      .property("is_injected", &Pod::is_injected)
      .edge("label", &Pod::labels)
      .edge("annotation", [](const Pod& pod) { return pod.workload->metadata(*pod.node, "annotations"); })
      .edge("node", [](const Pod& pod) { return if_exact(*pod.workload, *pod.node); })
      .edge("workload", &Pod::workload)
      .edge("container", &Pod::containers)
      .edge("volume", &Pod::volumes)
      .edge("service", [](const Pod& pod) -> const auto& { return pod.workload->scope->services_of(pod); });
  bindings.type<Container>("KubernetesContainer")
      .located([](const Container& container) { return container.node->span; })
      .property("name", &Container::name)
      .property("role", &Container::role)
      .property("image", [](const Container& container) { return text_of(container.field("image")); })
      .property("command", [](const Container& container) { return words_of(container.field("command")); })
      .property("arguments", [](const Container& container) { return words_of(container.field("args")); })
      .property("working_directory",
                [](const Container& container) { return text_of(container.field("workingDir")); })
      .property("run_as_non_root",
                [](const Container& container) { return flag_of(container.security("runAsNonRoot")); })
      .property("run_as_user",
                [](const Container& container) { return number_of(container.security("runAsUser")); })
      .property("mount_paths", &Container::mount_paths)
      .edge("node",
            [](const Container& container) { return if_exact(*container.pod->workload, *container.node); })
      .edge("image_field",
            [](const Container& container) {
              const Node& image = (*container.node)["image"];
              return image ? if_exact(*container.pod->workload, image) : Fact<const Node*>();
            })
      .edge("pod", &Container::pod)
      .edge("port", &Container::ports)
      .edge("probe", &Container::probes)
      .edge("mount", &Container::mounts)
      .edge("variable", &Container::variables);
  bindings.type<VolumeName>("KubernetesVolumeName")
      .located([](const VolumeName& name) { return name.node->span; })
      .property("name", [](const VolumeName& name) { return text_of(*name.node); })
      .edge("written_at",
            [](const VolumeName& name) { return helm::SourceText::at(key_elsewhere(*name.node)); });
  bindings.type<Variable>("KubernetesVariable")
      .located(&Variable::span)
      .property("name", &Variable::name)
      .property("value", &Variable::value)
      .property("source", &Variable::source);
}

void bind_ports(engine::Bindings& bindings) {
  bindings.type<ContainerPort>("KubernetesContainerPort")
      .located(&ContainerPort::span)
      .property("name", &ContainerPort::name)
      .property("number", &ContainerPort::number)
      .property("protocol", &ContainerPort::protocol);
  bindings.type<Probe>("KubernetesProbe")
      .located(&Probe::span)
      .property("kind", &Probe::kind)
      .property("action", &Probe::action)
      .property("host", &Probe::host)
      .property("path", &Probe::path)
      .edge("port", &Probe::port);
  bindings.type<PortChoice>("KubernetesPortChoice")
      .located(&PortChoice::span)
      .property("number", &PortChoice::number)
      .property("name", &PortChoice::name)
      .edge("written_at", [](const PortChoice& port) { return helm::SourceText::at(port.key); })
      .property("text", [](const PortChoice& port) -> Fact<std::string> {
        if (port.number) return std::to_string(*port.number);
        return port.name ? Fact<std::string>(std::string(*port.name)) : unknown;
      });
  bindings.type<ServicePort>("KubernetesServicePort")
      .located(&ServicePort::span)
      .property("name", &ServicePort::name)
      .property("number", &ServicePort::number)
      .property("protocol", &ServicePort::protocol)
      .edge("target", &ServicePort::target);
  bindings.type<Backend>("KubernetesBackend")
      .located(&Backend::span)
      .property("host", &Backend::host)
      .property("path", &Backend::path)
      .edge("service", &Backend::service)
      .edge("port", &Backend::port);
}

void bind_references(engine::Bindings& bindings) {
  bindings.type<Reference>("KubernetesReference")
      .located([](const Reference& reference) { return reference.node->span; })
      .property("kind", &Reference::kind)
      .property("name", &Reference::name)
      .property("from", &Reference::from)
      .property("is_optional", &Reference::is_optional)
      .edge("owner", &Reference::owner)
      .edge("written_at",
            [](const Reference& reference) { return helm::SourceText::at(key_elsewhere(*reference.node)); })
      .edge("key",
            [](const Reference& reference) {
              std::vector<KeyUse> uses;
              for (const Node* key : reference.keys()) uses.push_back({key});
              return uses;
            })
      .edge("target",
            [](const Reference& reference) { return reference.owner->scope->targets_of(reference); })
      .edge("target_in_any_scope", add_targets_in_any_scope)
      .edge("namesake",
            [](const Reference& reference) { return reference.owner->scope->named(reference.node->text); })
      .edge("lookalike", lookalikes_of);
  bindings.type<KeyUse>("KubernetesKeyUse")
      .located([](const KeyUse& use) { return use.node->span; })
      .edge("written_at", [](const KeyUse& use) { return helm::SourceText::at(key_elsewhere(*use.node)); })
      .property("name", [](const KeyUse& use) { return text_of(*use.node); });
}

}  // namespace

void bind_kubernetes(engine::Bindings& bindings) {
  bind_scopes(bindings);
  bind_objects(bindings);
  bind_labels(bindings);
  bind_pods(bindings);
  bind_ports(bindings);
  bind_references(bindings);
  bind_kustomize(bindings);
}

}  // namespace seamlint::kubernetes
