#include "adapters/sources/kubernetes/kustomize/transformers.h"

#include <algorithm>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/labelling.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// False for one that is not carried out.
bool run_transformer(const Node& settings, Rendering& rendering) {
  const std::string& kind = settings["kind"].text;
  if (settings["apiVersion"].text != "builtin" ||
      !is_one_of(kind, {"LabelTransformer", "AnnotationsTransformer"})) {
    return false;
  }
  put_pairs(settings[kind == "LabelTransformer" ? "labels" : "annotations"],
            FieldSpec::list_in(settings["fieldSpecs"]), rendering);
  return true;
}

bool run_entry(const Kustomization& kustomization, const Node& entry, Rendering& rendering) {
  const std::vector<Node>* documents = path_entry(kustomization, "transformers", entry).documents();
  return documents != nullptr && std::ranges::all_of(*documents, [&](const Node& settings) {
           return run_transformer(settings, rendering);
         });
}

}  // namespace

void apply_transformers(const Kustomization& kustomization, Rendering& rendering) {
  const std::vector<Node>& entries = (*kustomization.node)["transformers"].children;
  if (entries.empty()) return;
  rendering.mark_incomplete();
  if (std::ranges::all_of(entries,
                          [&](const Node& entry) { return run_entry(kustomization, entry, rendering); }))
    return;
  for (const std::size_t position : rendering.sweep()) rendering[position].doubt(Doubt::identity);
}

}  // namespace seamlint::kubernetes
