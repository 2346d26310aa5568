#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/kubernetes/resource.h"

// Finds fields in the YAML of an object.
namespace seamlint::kubernetes {

/// The maps at a path such as `spec/containers|initContainers/env`, which passes through lists.
std::vector<const Node*> maps_at(const Node& node, std::string_view path);

/// What holds the `metadata` and `spec` of its pods. Null if it has none.
const Node* pod_template_of(const Resource& resource);

/// A field that names another object.
struct NamingField {
  /// The name as written, and the map that holds it.
  const Node* node = nullptr;
  const Node* holder = nullptr;
  /// `Pod` in any pod template, else the kind that has the field.
  std::string_view from;
  /// Of the object named.
  std::string_view kind;
};

std::vector<NamingField> naming_fields_of(const Resource& resource);

}  // namespace seamlint::kubernetes
