#include "adapters/sources/kubernetes/scope.h"

#include <utility>

#include "adapters/sources/kubernetes/tables.h"

namespace seamlint::kubernetes {
namespace {

const Object* object_of(const Object* object) { return object; }
const Object* object_of(const Pod* pod) { return pod->workload; }

template <class T>
LabelIndex index_labels(const std::vector<const T*>& items) {
  LabelIndex index;
  for (const T* item : items) index.add(item->labels, object_of(item)->namespace_name.value_or(""));
  return index;
}

template <class T>
Partial<const T*> selected_by(const Object& owner, const std::vector<const T*>& items,
                              const LabelIndex& index) {
  Partial<const T*> selected;
  if (!owner.selector) return selected;
  if (!owner.selector->requirements.complete) return {.complete = false};
  const auto candidates =
      index.candidates(*owner.selector, owner.namespace_name.value_or(""), owner.scope->objects().size());
  if (!candidates) return {.complete = false};
  for (const std::size_t position : *candidates) {
    const T& item = *items[position];
    if (!share_namespace(owner, *object_of(&item))) continue;
    const Truth is_match = owner.selector->matches(item.labels);
    if (is_match == Truth::yes) selected.items.push_back(&item);
    if (is_match == Truth::unknown) selected.complete = false;
  }
  return selected;
}

}  // namespace

Scope::Scope(const Repo& repo, std::string_view directory, const Kustomization* kustomization,
             std::vector<Resource> resources, bool is_open)
    : repo_(repo), directory_(directory), kustomization_(kustomization), is_open_(is_open) {
  for (Resource& resource : resources) index(storage_.emplace_back(*this, std::move(resource)));
}

void Scope::index(const Object& object) {
  objects_.push_back(&object);
  if (has_unknown_effects(object.group, object.kind)) is_open_ = true;
  if (object.pod) pods_.push_back(object.pod.get());
  by_kind_.add(object.kind, object);
  if (object.name) by_name_.add(*object.name, object);
  if (object.name.is_unknown()) kinds_with_unknown_names_.insert(object.kind);
  if (!object.references.complete) has_hidden_references_ = true;
  for (const Reference& reference : object.references) {
    if (const Fact<std::string_view> name = reference.name()) {
      references_by_name_.add(*name, reference);
    } else {
      kinds_of_unknown_references_.insert(reference.kind);
    }
  }
}

const NameSearch& Scope::names() const {
  return names_.get([this] { return NameSearch(objects_); });
}

Partial<const Object*> Scope::targets_of(const Reference& reference) const {
  const Fact<std::string_view> name = reference.name();
  if (!name) return {.complete = false};
  Partial<const Object*> targets;
  for (const Object* object : named(*name)) {
    if (reference.may_name(*object)) targets.items.push_back(object);
  }
  targets.complete = !targets.items.empty() || !kinds_with_unknown_names_.contains(reference.kind);
  return targets;
}

Partial<const Reference*> Scope::references_to(const Object& object) const {
  Partial<const Reference*> found{.complete = !object.name.is_unknown() && !has_hidden_references_ &&
                                              !kinds_of_unknown_references_.contains(object.kind)};
  for (const Reference* reference : references_by_name_[object.name.value_or("")]) {
    if (reference->may_name(object)) found.items.push_back(reference);
  }
  return found;
}

Partial<const Pod*> Scope::pods_selected_by(const Object& owner) const {
  return selected_by(owner, pods_, pod_labels_.get([this] { return index_labels(pods_); }));
}

Partial<const Object*> Scope::objects_selected_by(const Object& owner) const {
  return selected_by(owner, objects_, object_labels_.get([this] { return index_labels(objects_); }));
}

Scope::ServicesByPod Scope::find_services() const {
  ServicesByPod services;
  bool is_complete = true;
  for (const Object* service : of_kind("Service")) {
    // Kubernetes ignores the selector of an alias for a DNS name.
    if (service->spec("type").text == "ExternalName") continue;
    const Partial<const Pod*> selected = pods_selected_by(*service);
    is_complete = is_complete && selected.complete;
    for (const Pod* pod : selected) services[pod].items.push_back(service);
  }
  for (const Pod* pod : pods_) services[pod].complete = is_complete;
  return services;
}

const Partial<const Object*>& Scope::services_of(const Pod& pod) const {
  return services_.get([this] { return find_services(); }).at(&pod);
}

}  // namespace seamlint::kubernetes
