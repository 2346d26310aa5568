#include "adapters/sources/kubernetes/kustomize/labelling.h"

#include <string_view>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/values.h"

namespace seamlint::kubernetes {
namespace {

constexpr FieldSpec own_labels{.path = "metadata/labels", .is_created = true};
constexpr FieldSpec own_annotations{.path = "metadata/annotations", .is_created = true};

void put_in_section(const Node& pairs, std::string_view section, Rendering& rendering) {
  if (!pairs.entries().empty()) put_pairs(pairs, rendering.configuration().fields(section), rendering);
}

void apply_label_entry(const Node& entry, Rendering& rendering) {
  const Node& pairs = entry["pairs"];
  put_pairs(pairs, {own_labels}, rendering);
  put_pairs(pairs, FieldSpec::list_in(entry["fields"]), rendering);
  put_in_section(pairs, "labels", rendering);
  if (entry["includeSelectors"].is_true()) return put_in_section(pairs, "commonLabels", rendering);
  if (entry["includeTemplates"].is_true()) put_in_section(pairs, "templateLabels", rendering);
  if (entry["includeVolumeClaimTemplates"].is_true())
    put_in_section(pairs, "volumeClaimTemplateLabels", rendering);
}

}  // namespace

void put_pairs(const Node& pairs, const std::vector<FieldSpec>& fields, Rendering& rendering) {
  if (pairs.entries().empty()) return;
  const std::size_t bytes = size_in_bytes(pairs);
  for (const std::size_t position : rendering.sweep()) {
    for (const FieldSpec& spec : fields) {
      for (Node* map : spec.edit(rendering[position], entry_span(pairs))) {
        if (hides_children(*map) || !rendering.can_afford(bytes)) continue;
        for (const Node& pair : pairs.entries()) put(*map, pair.key, pair);
      }
    }
  }
}

void apply_labels(const Kustomization& kustomization, Rendering& rendering) {
  const Node& root = *kustomization.node;
  for (const Node& entry : root["labels"].items()) apply_label_entry(entry, rendering);
  put_pairs(root["commonLabels"], {own_labels}, rendering);
  put_in_section(root["commonLabels"], "commonLabels", rendering);
  put_pairs(root["commonAnnotations"], {own_annotations}, rendering);
  put_in_section(root["commonAnnotations"], "commonAnnotations", rendering);
}

}  // namespace seamlint::kubernetes
