#include "adapters/sources/kubernetes/scope.h"

#include <algorithm>
#include <utility>

#include "adapters/links/helm/releases.h"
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

/// Whether a name or label may be that of something which an absent dependency makes.
bool may_mean_dependency(const Object& owner, std::string_view text) {
  return owner.resource.rendered() != nullptr &&
         owner.resource.rendered()->rendered->may_come_from_dependency(text);
}

bool has_guessed_name(const Object& object) { return holds_guess(object.node()["metadata"]["name"]); }

/// Unlike `share_namespace`, it holds only if they surely are in one.
bool have_equal_namespace(const Object& left, const Object& right) {
  const auto namespace_of = [](const Object& object) {
    const bool takes_default = object.namespace_name.is_absent() && object.scope->release() != nullptr;
    return takes_default ? Fact<std::string_view>(object.scope->release()->namespace_name)
                         : object.namespace_name;
  };
  return !left.namespace_name.is_unknown() && namespace_of(left) == namespace_of(right);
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
  for (const Requirement& requirement : owner.selector->requirements) {
    if (std::ranges::any_of(requirement.values,
                            [&](const std::string& value) { return may_mean_dependency(owner, value); }))
      selected.complete = false;
  }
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
             const helm::Release* release, std::vector<Resource> resources, bool is_open)
    : repo_(repo),
      directory_(directory),
      kustomization_(kustomization),
      release_(release),
      is_open_(is_open) {
  for (Resource& resource : resources) index(storage_.emplace_back(*this, std::move(resource)));
}

void Scope::index(const Object& object) {
  objects_.push_back(&object);
  if (has_unknown_effects(object.group, object.kind)) is_open_ = true;
  if (object.pod) pods_.push_back(object.pod.get());
  by_kind_.add(object.kind, object);
  if (object.name) {
    ranks_[&object] = named(*object.name).size();
    by_name_.add(*object.name, object);
  }
  kinds_by_guess_[has_guessed_name(object) ? 0 : 1].insert(object.kind);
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
  targets.complete = !targets.items.empty() || !may_have_other_target(reference);
  return targets;
}

bool Scope::may_have_other_target(const Reference& reference) const {
  return kinds_with_unknown_names_.contains(reference.kind) ||
         kinds_by_guess_[holds_guess(*reference.node) ? 1 : 0].contains(reference.kind) ||
         may_mean_dependency(*reference.owner, reference.node->text);
}

std::vector<const Object*> Scope::earlier_twins_of(const Object& object) const {
  constexpr std::size_t max_compared = 100;
  if (!object.name) return {};
  const std::span<const Object* const> earlier = named(*object.name).first(ranks_.at(&object));
  std::vector<const Object*> twins;
  for (const Object* other : earlier.last(std::min(earlier.size(), max_compared))) {
    if (other->kind == object.kind && other->group == object.group && have_equal_namespace(*other, object) &&
        has_guessed_name(*other) == has_guessed_name(object))
      twins.push_back(other);
  }
  return twins;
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
