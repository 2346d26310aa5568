#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/field_spec.h"
#include "adapters/sources/kubernetes/kustomize/kustomization.h"

namespace seamlint::kubernetes {

/// Which fields each step of Kustomize changes: those of the tables in this folder, and of `configurations`
/// files.
class Configuration {
 public:
  void add(const Kustomization& kustomization);
  void add(const Configuration& base);

  /// Those of a section, such as `commonLabels`.
  std::vector<FieldSpec> fields(std::string_view section) const;
  /// Those that name other resources.
  std::vector<FieldSpec> name_fields() const;

  /// False if a file that may list more fields is not read.
  bool is_complete() const { return is_complete_; }

 private:
  void add(const Node& document);

  std::vector<const Node*> documents_;
  bool is_complete_ = true;
};

}  // namespace seamlint::kubernetes
