#include "adapters/sources/kubernetes/kustomize/field_spec.h"

#include <algorithm>
#include <string>
#include <type_traits>

#include "adapters/core/formats/words.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/tables.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// Removes the first step from `path`. An escaped `/` belongs to its step.
std::string take_step(std::string_view& path) {
  std::string step(before(path, "/"));
  for (path = after(path, "/"); step.ends_with('\\'); path = after(path, "/")) {
    step.back() = '/';
    step += before(path, "/");
  }
  return step;
}

/// With an `origin`, absent fields are made, but never a list, which `[]` marks.
template <class AnyNode>
void collect_fields(AnyNode& node, std::string_view path, Span origin, std::vector<AnyNode*>& found) {
  if (node.is_list()) {
    for (AnyNode& item : node.children) collect_fields(item, path, origin, found);
    return;
  }
  if (node.kind == Node::Kind::null && !origin) return;
  if (path.empty()) {
    found.push_back(&node);
    return;
  }
  if (node.is_scalar()) return;
  const std::string step = take_step(path);
  const std::string_view keys = without_suffix(step, "[]");
  if constexpr (!std::is_const_v<AnyNode>) {
    if (origin && keys == step && !node[step]) put(node, step, {.kind = Node::Kind::null, .span = origin});
  }
  for (AnyNode& child : node.children) {
    const bool is_meant = contains(keys, "|") ? has_word(keys, child.key) : child.key == keys;
    if (is_meant && (keys == step || child.is_list())) collect_fields(child, path, origin, found);
  }
}

std::string full_path(std::string_view path, const Resource& resource) {
  if (!path.starts_with("pod/")) return std::string(without_prefix(path, "/"));
  const std::string& kind = resource.kind();
  const std::string_view pod = kind == "PodTemplate" ? "template" : facts_of_kind("", kind).pod_path;
  return join_path(pod == "." ? "" : pod, after(path, "/"));
}

}  // namespace

std::vector<FieldSpec> FieldSpec::list_in(const Node& list) {
  std::vector<FieldSpec> specs;
  for (const Node& item : list.items()) {
    const std::string& path = item["path"].text;
    if (path.empty() || static_cast<std::size_t>(std::ranges::count(path, '/')) > max_path_steps) continue;
    specs.push_back(
        {item["kind"].text, item["group"].text, item["version"].text, path, item["create"].is_true()});
  }
  return specs;
}

bool FieldSpec::fits(const Resource& resource) const {
  return (kinds.empty() || has_word(kinds, resource.kind())) &&
         (group.empty() || group == resource.group()) && (version.empty() || version == resource.version());
}

std::vector<const Node*> FieldSpec::find(const Resource& resource) const {
  std::vector<const Node*> found;
  if (fits(resource)) collect_fields(resource.node(), full_path(path, resource), {}, found);
  return found;
}

std::vector<Node*> FieldSpec::edit(Resource& resource, Span origin) const {
  const bool creates = is_created && origin;
  // An edit copies the resource.
  if (creates ? !fits(resource) : find(resource).empty()) return {};
  const std::string steps = full_path(path, resource);
  std::vector<Node*> found;
  collect_fields(resource.edit(), steps, creates ? origin : Span(), found);
  return found;
}

}  // namespace seamlint::kubernetes
