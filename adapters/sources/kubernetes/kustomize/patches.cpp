#include "adapters/sources/kubernetes/kustomize/patches.h"

#include <algorithm>
#include <vector>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/fields.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/json_patch.h"
#include "adapters/sources/kubernetes/kustomize/strategic_merge.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/tables.h"

namespace seamlint::kubernetes {
namespace {

/// A patch has a name and kind only to say what it is for, unless its options let it change them.
Node without_identity(const Override& entry) {
  Node patch = *entry.patch;
  const Node& options = (*entry.entry)["options"];
  erase_key(patch, "apiVersion");
  if (!options["allowKindChange"].is_true()) erase_key(patch, "kind");
  if (Node* metadata = patch.find("metadata")) {
    erase_key(*metadata, "namespace");
    if (!options["allowNameChange"].is_true()) erase_key(*metadata, "name");
  }
  return patch;
}

/// Puts back what `$patch: replace` at the top takes away.
void restore_identity(Node& object, const Node& original) {
  for (const char* key : {"apiVersion", "kind"}) {
    if (!object[key]) put(object, key, original[key]);
  }
  Node& metadata = map_below(object, "metadata", object.span);
  for (const char* key : {"name", "namespace"}) {
    if (!metadata[key] && original["metadata"][key]) put(metadata, key, original["metadata"][key]);
  }
}

/// Kustomize keeps notes of its own in `annotations`, so a patch finds that map in every object.
bool apply_operations(Node& object, const Node& operations) {
  map_below(map_below(object, "metadata", operations.span), "annotations", operations.span);
  const bool is_applied = apply_json_patch(object, operations);
  Node* metadata = object.find("metadata");
  if (metadata != nullptr && (*metadata)["annotations"].children.empty()) erase_key(*metadata, "annotations");
  return is_applied;
}

void patch_resource(const Override& entry, std::size_t position, Rendering& rendering) {
  Resource& resource = rendering[position];
  const Resource original = resource;
  if (entry.patch == nullptr) {
    resource.doubt(Doubt::content);
  } else if (is_deletion(*entry.patch)) {
    rendering.remove(position);
  } else if (entry.patch->is_list()) {
    if (!apply_operations(resource.edit(), *entry.patch)) resource.doubt(Doubt::content);
  } else {
    // `openapi` gives a custom resource merge keys. Those of a pod template are the usual ones.
    const bool is_taught = !is_built_in(resource.group()) && rendering.fields().contains("openapi");
    const bool has_schema = is_taught || is_built_in(resource.group());
    if (!apply_strategic_merge(resource.edit(), without_identity(entry), has_schema) ||
        (is_taught && pod_template_of(resource) == nullptr)) {
      resource.doubt(Doubt::content);
    }
    restore_identity(resource.edit(), original.node());
  }
  rendering.note_change(position, original.identity());
}

Partial<std::size_t> targets_of_patch(const Override& entry, Rendering& rendering) {
  if (entry.target().is_map()) return select_targets(entry.target(), rendering);
  if (entry.patch == nullptr) return {rendering.sweep(), false};
  const Node& patch = *entry.patch;
  const auto found =
      find_target(patch["kind"].text, entry.name().text, patch["metadata"]["namespace"].text, rendering);
  return found ? Partial<std::size_t>{{*found}} : Partial<std::size_t>();
}

/// To one resource.
std::size_t most_written_by(const Override& entry) {
  if (entry.patch == nullptr) return 0;
  const auto is_copy = [](const Node& operation) { return operation["op"].text == "copy"; };
  return size_in_bytes(*entry.patch) +
         (std::ranges::count_if(entry.patch->items(), is_copy) * max_copied_bytes);
}

/// False if Kustomize does not know the replicas of its kind.
bool scale(Resource& resource, const std::vector<FieldSpec>& fields, const Node& count) {
  for (const FieldSpec& spec : count ? fields : std::vector<FieldSpec>()) {
    for (Node* field : spec.edit(resource, count.span)) {
      *field = {.kind = count.kind, .text = count.text, .span = count.span, .key = field->key};
    }
  }
  return std::ranges::any_of(fields, [&](const FieldSpec& spec) { return spec.fits(resource); });
}

}  // namespace

void apply_patches(const Kustomization& kustomization, std::string_view field, Rendering& rendering) {
  for (const Override& entry : kustomization.overrides) {
    if (entry.field != field) continue;
    Application& application = rendering.begin(entry);
    const Partial<std::size_t> targets = targets_of_patch(entry, rendering);
    if (!targets.complete) application.matches.complete = false;
    if (!rendering.can_afford(targets.items.size() * most_written_by(entry))) continue;
    for (const std::size_t position : targets) {
      if (entry.patch != nullptr || entry.target()) application.add(rendering[position]);
      patch_resource(entry, position, rendering);
    }
    if (entry.patch == nullptr) rendering.mark_incomplete();
  }
}

void apply_replicas(const Kustomization& kustomization, Rendering& rendering) {
  for (const Override& entry : kustomization.overrides) {
    if (entry.field != "replicas") continue;
    Application& application = rendering.begin(entry);
    if (!rendering.configuration().is_complete()) application.matches.complete = false;
    const std::vector<FieldSpec> fields = rendering.configuration().fields("replicas");
    for (const std::size_t position : rendering.named(entry.name().text)) {
      if (scale(rendering[position], fields, (*entry.entry)["count"])) application.add(rendering[position]);
    }
  }
}

}  // namespace seamlint::kubernetes
