#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/kubernetes/labels.h"
#include "adapters/sources/kubernetes/values.h"

namespace seamlint::kubernetes {

struct Object;
struct Pod;

struct ContainerPort {
  /// Of the number.
  Span span;
  Fact<std::string_view> name;
  Fact<std::int64_t> number;
  Fact<std::string_view> protocol;
};

struct Probe {
  Span span;
  /// `liveness`, `readiness` or `startup`.
  std::string_view kind;
  /// `httpGet`, `tcpSocket`, `grpc` or `exec`.
  std::string_view action;
  /// Set for a network probe.
  std::optional<PortChoice> port;
  /// Set if it asks another host than the pod.
  Fact<std::string_view> host;
  Fact<std::string_view> path;
};

struct Variable {
  /// Of its name in `env`, or of its key in the ConfigMap or Secret.
  Span span;
  std::string name;
  /// As written, so with any `$(OTHER)`. Unknown for one from a Secret, a field or an object made elsewhere.
  Fact<std::string_view> value;
  /// `value`, `envFrom`, or the key below `valueFrom`.
  std::string_view source;
};

/// An entry of a pod's `volumes`, a claim template, or a container's mount of one of them.
struct VolumeName {
  const Node* node = nullptr;
};

struct Container {
  /// A sidecar is an init container with `restartPolicy: Always`, which keeps running.
  enum class Role : std::uint8_t { main, init, sidecar };

  const Pod* pod = nullptr;
  const Node* node = nullptr;
  Role role = Role::main;
  Fact<std::string_view> name;
  Partial<ContainerPort> ports;
  Partial<Probe> probes;

  /// Such as `image` or `args`; a placeholder if it is not known.
  const Node& field(std::string_view key) const;
  /// A field of its `securityContext`, or else of the pod's: `flag_of(security("runAsNonRoot"))`.
  const Node& security(std::string_view key) const;
  /// Those of `envFrom` and then those of `env`; later ones win. Incomplete if some names are unknown.
  Partial<Variable> variables() const;
  /// The same, but complete even if the installer of a chart may add more.
  Partial<Variable> stated_variables() const;
  /// Each `mountPath`.
  Partial<std::string_view> mount_paths() const;
  Partial<VolumeName> mounts() const;
};

std::string_view name_of(Container::Role role);

/// A Pod, or the template from which a workload makes its pods.
struct Pod {
  Pod(const Object& owner, const Node& written);
  Pod(const Pod&) = delete;
  Pod& operator=(const Pod&) = delete;

  /// With the claim templates of its workload.
  Partial<VolumeName> volumes() const;

  const Object* workload;
  /// Holds `metadata` and `spec`.
  const Node* node;
  Labels labels;
  /// Whether a label or annotation asks a webhook to add to it.
  bool is_injected = false;
  /// Init containers come last.
  Partial<Container> containers;
};

}  // namespace seamlint::kubernetes
