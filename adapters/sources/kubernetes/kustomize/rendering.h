#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/configuration.h"
#include "adapters/sources/kubernetes/kustomize/kustomization.h"
#include "adapters/sources/kubernetes/resource.h"

namespace seamlint::kubernetes {

/// A resource that an override met.
struct Match {
  Span span;
  std::string kind;
  std::string name;
};

/// An override at work in one kustomization: its own, or for a Component one that includes it.
struct Application {
  const Override* entry = nullptr;
  const Kustomization* host = nullptr;
  Partial<Match> matches;

  void add(const Resource& resource) {
    matches.items.push_back({resource.span(), resource.kind(), resource.name()});
  }
};

/// The resources of a kustomization, while and after it is rendered. Each keeps its position.
class Rendering {
 public:
  explicit Rendering(const Kustomization& host) : host_(&host) {}

  void add(Resource resource);
  /// Takes in a rendered base.
  void add(const Rendering& base);
  void remove(std::size_t position) { is_removed_[position] = true; }
  /// Keeps a resource known under both names, after a step that sets its name or namespace.
  void note_renaming(std::size_t position, const Resource::Identity& former);
  /// The same, if an edit has changed either.
  void note_change(std::size_t position, const Resource::Identity& former);

  Resource& operator[](std::size_t position) { return resources_[position]; }
  const Resource& operator[](std::size_t position) const { return resources_[position]; }
  /// The positions of those not removed: all, or the ones that have or had a name.
  std::vector<std::size_t> positions() const;
  std::vector<std::size_t> named(std::string_view name) const;

  /// As `positions`, for a step that goes through them all. None if the rendering cannot afford that.
  std::vector<std::size_t> sweep();
  /// Counts the bytes that a step is about to write. If they make too many, all resources are in doubt.
  bool can_afford(std::size_t bytes);

  /// Says that there may be more resources, or other names, than those here.
  void mark_incomplete() { is_complete_ = false; }

  /// The fields of the kustomizations that have gone into it.
  const std::set<std::string_view>& fields() const { return fields_; }
  const Configuration& configuration() const { return configuration_; }
  /// Adds to both of these.
  void note_settings(const Kustomization& kustomization);

  /// Starts the record of an override. It is incomplete if more may match than is known.
  Application& begin(const Override& entry);
  const std::vector<Application>& applications() const { return applications_; }

  bool is_open() const;

 private:
  /// If not, it says so and stays incomplete.
  bool has_room_for(std::size_t count);
  void give_up(std::string_view cause);
  void index_names(std::size_t position);

  const Kustomization* host_;
  std::vector<Resource> resources_;
  std::vector<bool> is_removed_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
  bool is_complete_ = true;
  /// It has passed a limit, and takes no more resources.
  bool is_full_ = false;
  std::size_t written_bytes_ = 0;
  bool has_unknown_names_ = false;
  std::set<std::string_view> fields_;
  Configuration configuration_;
  std::vector<Application> applications_;
};

}  // namespace seamlint::kubernetes
