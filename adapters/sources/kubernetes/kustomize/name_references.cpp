#include "adapters/sources/kubernetes/kustomize/name_references.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "adapters/core/formats/words.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/tables.h"
#include "base/lists.h"

namespace seamlint::kubernetes {
namespace {

using Affixes = std::vector<std::string_view>;
using Candidates = std::vector<const Resource*>;

/// Whether the outermost affixes of two resources agree, so that they come through the same overlays.
bool end_alike(const Affixes& left, const Affixes& right, bool may_be_empty) {
  if (left.empty() || right.empty()) return may_be_empty || left.size() == right.size();
  const auto [one, other] = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend());
  return one == left.rend() || other == right.rend();
}

bool is_cluster_wide(const Resource& resource) {
  return facts_of_kind(resource.group(), resource.kind()).is_cluster_wide;
}

/// Finds the resources that have or had a name.
class Namesakes {
 public:
  explicit Namesakes(const Rendering& rendering) : rendering_(rendering) {}

  Candidates all(std::string_view name) const {
    Candidates found;
    for (const std::size_t position : rendering_.named(name)) found.push_back(&rendering_[position]);
    return found;
  }

  /// Those that come through the same overlays as `owner`, so that each of many copies of a base need not
  /// look at all the others.
  const Candidates& beside(const Resource& owner, std::string_view name) {
    const auto [by_origin, is_new] = by_name_.try_emplace(std::string(name));
    for (const Resource* other : is_new ? all(name) : Candidates())
      by_origin->second[origin_of(*other)].push_back(other);
    return by_origin->second[origin_of(owner)];
  }

 private:
  using Origin = std::tuple<std::string, Affixes, Affixes>;

  static Origin origin_of(const Resource& resource) {
    return {resource.namespace_name(), resource.trail().prefixes, resource.trail().suffixes};
  }

  const Rendering& rendering_;
  std::unordered_map<std::string, std::map<Origin, Candidates>> by_name_;
};

/// One field of one resource that may name another.
class NameField {
 public:
  /// `node` is the name, or a map with `name` and `namespace`.
  NameField(const Node& node, const FieldSpec& spec, const Resource& owner)
      : node_(node),
        name_((node.is_map() ? node["name"] : node).text),
        kinds_(spec.path == "roleRef/name" ? std::string_view(owner.node()["roleRef"]["kind"].text)
                                           : spec.named_kinds),
        owner_(owner) {}

  /// Null if the field stays as it is.
  const Resource* renamed_target(Namesakes& namesakes) const {
    if (name_.empty()) return nullptr;
    // A field that states a namespace may mean one that is not its owner's.
    Candidates found = node_["namespace"] ? Candidates() : that_it_may_name(namesakes.beside(owner_, name_));
    if (found.empty()) found = that_it_may_name(namesakes.all(name_));
    narrow(found);
    if (found.empty()) return nullptr;
    const Resource& target = *found.front();
    const bool has_moved = node_.is_map() && !target.namespace_name().empty() &&
                           target.namespace_name() != node_["namespace"].text;
    return has_moved || target.name() != name_ ? &target : nullptr;
  }

 private:
  Candidates that_it_may_name(Candidates found) const {
    std::erase_if(found, [this](const Resource* other) { return !may_name(*other); });
    return found;
  }

  bool may_name(const Resource& other) const {
    const std::vector<Resource::Identity>& former = other.former_identities();
    if (!has_word(kinds_, other.kind()) || !has_item(former, name_, &Resource::Identity::name)) {
      return false;
    }
    const std::string& home = other.namespace_name();
    if (const Node& stated = node_["namespace"]) {
      if (stated.text != effective_namespace(former.front().namespace_name) &&
          stated.text != effective_namespace(home)) {
        return false;
      }
      if (stated.text == home) return true;
    }
    return home.empty() || owner_.namespace_name().empty() || home == owner_.namespace_name() ||
           is_cluster_wide(owner_) || is_cluster_wide(other);
  }

  void narrow(Candidates& found) const {
    const auto is_at_home = [&](const Resource* other) {
      return other->namespace_name() == owner_.namespace_name();
    };
    if (!is_cluster_wide(owner_) && !node_["namespace"] && std::ranges::any_of(found, is_at_home)) {
      std::erase_if(found, std::not_fn(is_at_home));
    }
    for (const bool may_be_empty : {true, false}) {
      if (found.size() < 2) return;
      std::erase_if(found, [&](const Resource* other) {
        return !end_alike(other->trail().prefixes, owner_.trail().prefixes, may_be_empty) ||
               !end_alike(other->trail().suffixes, owner_.trail().suffixes, may_be_empty);
      });
    }
  }

  const Node& node_;
  std::string_view name_;
  std::string_view kinds_;
  const Resource& owner_;
};

void point_at(Node& field, const Resource& target) {
  if (!field.is_map()) return set_text(field, target.name());
  set_text(*field.find("name"), target.name());
  if (!target.namespace_name().empty()) put(field, "namespace", target.node()["metadata"]["namespace"]);
}

void rewrite_names(Resource& resource, const FieldSpec& spec, Namesakes& namesakes) {
  const auto target_of = [&](const Node* field) {
    return NameField(*field, spec, resource).renamed_target(namesakes);
  };
  if (std::ranges::none_of(spec.find(resource), target_of)) return;
  for (Node* field : spec.edit(resource)) {
    if (const Resource* target = target_of(field)) point_at(*field, *target);
  }
}

}  // namespace

void follow_renames(std::span<Resource> resources, const Rendering& rendering) {
  if (std::ranges::all_of(resources, [](const Resource& one) { return one.former_identities().empty(); }))
    return;
  const std::vector<FieldSpec> specs = rendering.configuration().name_fields();
  Namesakes namesakes(rendering);
  for (Resource& resource : resources) {
    for (const FieldSpec& spec : specs) rewrite_names(resource, spec, namesakes);
  }
}

}  // namespace seamlint::kubernetes
