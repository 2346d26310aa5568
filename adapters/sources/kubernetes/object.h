#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "adapters/sources/kubernetes/fields.h"
#include "adapters/sources/kubernetes/pod.h"
#include "adapters/sources/kubernetes/resource.h"

namespace seamlint::helm {
struct Release;
}

namespace seamlint::kubernetes {

class Scope;

struct ServicePort {
  /// Of `port`.
  Span span;
  Fact<std::string_view> name;
  Fact<std::int64_t> number;
  Fact<std::string_view> protocol;
  /// `targetPort`, or else `port`.
  PortChoice target;
};

struct Reference : NamingField {
  const Object* owner = nullptr;

  Fact<std::string_view> name() const { return text_of(*node); }
  bool fits_kind(const Object& object) const;
  /// Whether the kind and namespace of an object fit.
  bool may_name(const Object& object) const;
  Fact<bool> is_optional() const;
  /// The keys that it asks of a ConfigMap or Secret.
  std::vector<const Node*> keys() const;
};

/// Where an Ingress sends requests.
struct Backend {
  Span span;
  /// Null for a `resource` backend.
  const Reference* service = nullptr;
  std::optional<PortChoice> port;
  Fact<std::string_view> host;
  Fact<std::string_view> path;
};

/// An object as its scope applies it.
struct Object {
  enum class Role : std::uint8_t { workload, service, ingress, config, other };

  Object(const Scope& home, Resource rendered);
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  const Node& node() const { return resource.node(); }
  Span span() const { return resource.span(); }
  /// A field of its `spec`, or a placeholder if that is not known.
  const Node& spec(std::string_view key) const {
    return entry_of(resource.trusted(entry_of(node(), "spec")), key);
  }
  /// Null unless a chart renders it.
  const helm::Release* release() const;
  /// The labels or annotations below `holder`, which is its YAML or its pod template.
  Partial<Entry> metadata(const Node& holder, std::string_view key) const;

  const Scope* scope;
  Resource resource;
  Role role = Role::other;
  std::string_view kind;
  /// Empty for the core group.
  std::string_view group;
  Fact<std::string_view> name;
  Fact<std::string_view> namespace_name;
  Labels labels;
  Partial<Reference> references;

  /// Of a workload, Service or PodDisruptionBudget.
  std::optional<Selector> selector;
  /// Of a workload.
  std::unique_ptr<Pod> pod;
  /// Of a Service.
  Partial<ServicePort> ports;
  /// Of an Ingress.
  Partial<Backend> backends;
  /// Of a ConfigMap or Secret.
  Partial<Entry> keys;
};

/// Whether two objects may end up in one namespace. An unset or unknown one fits any.
bool share_namespace(const Object& left, const Object& right);

}  // namespace seamlint::kubernetes
