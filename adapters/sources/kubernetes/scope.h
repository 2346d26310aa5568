#pragma once

#include <array>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/kubernetes/names.h"
#include "adapters/sources/kubernetes/object.h"

namespace seamlint::helm {
struct Release;
}

namespace seamlint::kubernetes {

struct Kustomization;

/// Objects that are applied together: a rendered overlay, a Helm release, or the plain manifests of a
/// directory.
class Scope {
 public:
  Scope(const Repo& repo, std::string_view directory, const Kustomization* kustomization,
        const helm::Release* release, std::vector<Resource> resources, bool is_open);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  const Repo& repo() const { return repo_; }
  const std::string& directory() const { return directory_; }
  /// Both are null for plain manifests.
  const Kustomization* kustomization() const { return kustomization_; }
  const helm::Release* release() const { return release_; }
  /// Whether applying it may make or change objects in ways that cannot be seen here.
  bool is_open() const { return is_open_; }
  const std::vector<const Object*>& objects() const { return objects_; }

  /// Of any kind and namespace.
  std::span<const Object* const> named(std::string_view name) const { return by_name_[name]; }
  std::span<const Object* const> of_kind(std::string_view kind) const { return by_kind_[kind]; }
  const NameSearch& names() const;

  /// The objects of the scope that a reference names. Incomplete if a name is unknown.
  Partial<const Object*> targets_of(const Reference& reference) const;
  Partial<const Reference*> references_to(const Object& object) const;
  /// The last few objects before it with its group, kind, namespace and name.
  std::vector<const Object*> earlier_twins_of(const Object& object) const;
  /// How many references, of any kind and namespace, give a name.
  std::size_t count_references(std::string_view name) const { return references_by_name_[name].size(); }

  /// What the selector of `owner` matches in its namespace: pods, or objects by their own labels.
  Partial<const Pod*> pods_selected_by(const Object& owner) const;
  Partial<const Object*> objects_selected_by(const Object& owner) const;
  /// The Services that select a pod.
  const Partial<const Object*>& services_of(const Pod& pod) const;

 private:
  using ServicesByPod = std::unordered_map<const Pod*, Partial<const Object*>>;

  void index(const Object& object);
  bool may_have_other_target(const Reference& reference) const;
  ServicesByPod find_services() const;

  const Repo& repo_;
  std::string directory_;
  const Kustomization* kustomization_;
  const helm::Release* release_;
  bool is_open_;
  bool has_hidden_references_ = false;
  std::deque<Object> storage_;
  std::vector<const Object*> objects_;
  std::vector<const Pod*> pods_;
  ByText<Object> by_name_;
  ByText<Object> by_kind_;
  ByText<Reference> references_by_name_;
  std::unordered_set<std::string_view> kinds_of_unknown_references_;
  std::unordered_set<std::string_view> kinds_with_unknown_names_;
  /// The kinds with a name that holds a guess at the release's, and those with one that does not.
  std::array<std::unordered_set<std::string_view>, 2> kinds_by_guess_;
  /// Each object's position among those of its name.
  std::unordered_map<const Object*, std::size_t> ranks_;
  Once<NameSearch> names_;
  Once<LabelIndex> pod_labels_;
  Once<LabelIndex> object_labels_;
  Once<ServicesByPod> services_;
};

}  // namespace seamlint::kubernetes
