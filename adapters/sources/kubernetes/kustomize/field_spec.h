#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/kubernetes/resource.h"

namespace seamlint::kubernetes {

/// Names a field in the resources of some kinds. An empty group, version or list of kinds fits any.
struct FieldSpec {
  /// The items of a list such as `fieldSpecs`, which must outlive them.
  static std::vector<FieldSpec> list_in(const Node& list);

  /// Separated by spaces.
  std::string_view kinds;
  std::string_view group;
  std::string_view version;
  /// It passes through lists, also at its end. `a|b` is either key, and a leading `pod` is the pod template.
  std::string_view path;
  bool is_created = false;
  /// For a field that names another resource, the kinds that it may name.
  std::string_view named_kinds;

  bool fits(const Resource& resource) const;
  std::vector<const Node*> find(const Resource& resource) const;
  /// If the spec says so, absent fields are made as nulls, with the place `origin`.
  std::vector<Node*> edit(Resource& resource, Span origin = {}) const;
};

}  // namespace seamlint::kubernetes
