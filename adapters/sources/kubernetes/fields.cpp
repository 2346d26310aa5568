#include "adapters/sources/kubernetes/fields.h"

#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

void collect_maps(const Node& node, std::string_view path, std::vector<const Node*>& found) {
  for (const Node& item : node.items()) collect_maps(item, path, found);
  if (!node.is_map()) return;
  if (path.empty() || path == ".") {
    found.push_back(&node);
    return;
  }
  for (std::string_view keys = before(path, "/"); !keys.empty(); keys = after(keys, "|")) {
    collect_maps(node[before(keys, "|")], after(path, "/"), found);
  }
}

}  // namespace

std::vector<const Node*> maps_at(const Node& node, std::string_view path) {
  std::vector<const Node*> found;
  collect_maps(node, path, found);
  return found;
}

const Node* pod_template_of(const Resource& resource) {
  const std::string_view path = facts_of_kind(resource.group(), resource.kind()).pod_path;
  if (path.empty()) return nullptr;
  const std::vector<const Node*> found = maps_at(resource.node(), path);
  return found.empty() ? nullptr : found.front();
}

std::vector<NamingField> naming_fields_of(const Resource& resource) {
  const Node* pod = pod_template_of(resource);
  const std::string_view kind = is_built_in(resource.group()) ? resource.kind() : std::string_view();
  std::vector<NamingField> found;
  for (const ReferenceField& field : reference_fields()) {
    const Node* start = field.from == kind ? &resource.node() : nullptr;
    if (field.from == "Pod") start = pod;
    if (start == nullptr) continue;
    for (const Node* holder : maps_at(*start, field.path)) {
      const Node& name = (*holder)[field.key];
      if (text_of(name).is_absent()) continue;
      found.push_back({&name, holder, field.from, field.kind.empty() ? (*holder)["kind"].text : field.kind});
    }
  }
  return found;
}

}  // namespace seamlint::kubernetes
