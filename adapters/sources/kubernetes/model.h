#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "adapters/sources/kubernetes/scope.h"

namespace seamlint::kubernetes {

/// All that a tree applies to a cluster: `repo.get<kubernetes::Model>()`.
class Model {
 public:
  explicit Model(const Repo& repo);

  /// Overlays, plain directories and Helm releases, each sorted by path.
  const std::vector<std::unique_ptr<Scope>>& scopes() const { return scopes_; }
  /// An object of a base is here once for each scope that holds it. Those of a remote chart are not.
  const std::vector<const Object*>& objects() const { return objects_; }
  const std::vector<const Container*>& containers() const { return containers_; }

  /// Of any scope, kind and namespace.
  std::span<const Object* const> named(std::string_view name) const { return by_name_[name]; }
  std::span<const Object* const> of_kind(std::string_view kind) const { return by_kind_[kind]; }

 private:
  void add(const Object& object);

  std::vector<std::unique_ptr<Scope>> scopes_;
  std::vector<const Object*> objects_;
  std::vector<const Container*> containers_;
  ByText<Object> by_name_;
  ByText<Object> by_kind_;
};

}  // namespace seamlint::kubernetes
