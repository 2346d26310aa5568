#include "adapters/sources/kubernetes/kustomize/renaming.h"

#include <string>
#include <utility>

#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

void set_name(Resource& resource, std::string name) {
  if (!resource.node()["metadata"]["name"].is_scalar()) return;
  set_text(*resource.edit().find("metadata")->find("name"), std::move(name));
}

/// A role binding's other subjects follow their service accounts at the end.
void move_default_subjects(Resource& resource, const Node& wanted) {
  for (Node* subject :
       FieldSpec{.kinds = "RoleBinding ClusterRoleBinding", .path = "subjects"}.edit(resource)) {
    if ((*subject)["name"].text == "default") put(*subject, "namespace", wanted);
  }
}

void move_to_namespace(Resource& resource, const Node& wanted, const std::vector<FieldSpec>& fields) {
  if (!facts_of_kind(resource.group(), resource.kind()).is_cluster_wide) {
    if (!wanted.is_scalar() || wanted.text != resource.namespace_name()) {
      put(map_below(resource.edit(), "metadata", wanted.span), "namespace", wanted);
    }
  } else if (resource.kind() == "Namespace") {
    set_name(resource, wanted.text);
  }
  move_default_subjects(resource, wanted);
  for (const FieldSpec& spec : fields) {
    if (is_one_of(spec.path, {"metadata/namespace", "subjects/namespace"})) continue;
    for (Node* field : spec.edit(resource, wanted.span)) set_text(*field, wanted.text);
  }
}

void add_affixes(Resource& resource, const std::vector<FieldSpec>& fields, std::string_view prefix,
                 std::string_view suffix) {
  for (const FieldSpec& spec : fields) {
    if (spec.path == "metadata/name") continue;
    for (Node* field : spec.edit(resource))
      set_text(*field, fmt::format("{}{}{}", prefix, field->text, suffix));
  }
}

}  // namespace

void apply_namespace(const Kustomization& kustomization, Rendering& rendering) {
  const Node& wanted = (*kustomization.node)["namespace"];
  if (text_of(wanted).is_absent() || (wanted.is_scalar() && wanted.text.empty())) return;
  const std::vector<FieldSpec> fields = rendering.configuration().fields("namespace");
  for (const std::size_t position : rendering.sweep()) {
    const Resource::Identity former = rendering[position].identity();
    move_to_namespace(rendering[position], wanted, fields);
    rendering.note_renaming(position, former);
  }
}

void apply_affixes(const Kustomization& kustomization, Rendering& rendering) {
  const std::string& prefix = (*kustomization.node)["namePrefix"].text;
  const std::string& suffix = (*kustomization.node)["nameSuffix"].text;
  if (prefix.empty() && suffix.empty()) return;
  const std::vector<FieldSpec> prefixed = rendering.configuration().fields("namePrefix");
  const std::vector<FieldSpec> suffixed = rendering.configuration().fields("nameSuffix");
  for (const std::size_t position : rendering.sweep()) {
    Resource& resource = rendering[position];
    if (facts_of_kind(resource.group(), resource.kind()).has_fixed_name) continue;
    const Resource::Identity former = resource.identity();
    set_name(resource, fmt::format("{}{}{}", prefix, former.name, suffix));
    rendering.note_renaming(position, former);
    if (!prefix.empty()) resource.trail().prefixes.emplace_back(prefix);
    if (!suffix.empty()) resource.trail().suffixes.emplace_back(suffix);
    add_affixes(resource, prefixed, prefix, "");
    add_affixes(resource, suffixed, "", suffix);
  }
}

}  // namespace seamlint::kubernetes
