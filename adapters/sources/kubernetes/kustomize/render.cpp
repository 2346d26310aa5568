#include "adapters/sources/kubernetes/kustomize/render.h"

#include <algorithm>

#include "adapters/sources/kubernetes/charts.h"
#include "adapters/sources/kubernetes/kustomize/generators.h"
#include "adapters/sources/kubernetes/kustomize/images.h"
#include "adapters/sources/kubernetes/kustomize/labelling.h"
#include "adapters/sources/kubernetes/kustomize/name_references.h"
#include "adapters/sources/kubernetes/kustomize/patches.h"
#include "adapters/sources/kubernetes/kustomize/renaming.h"
#include "adapters/sources/kubernetes/kustomize/replacements.h"
#include "adapters/sources/kubernetes/kustomize/transformers.h"
#include "adapters/sources/kubernetes/kustomize/variables.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

bool is_base(const PathEntry& entry) {
  return entry.kustomization != nullptr && !entry.kustomization->is_component();
}

void add_manifest(const PathEntry& entry, Rendering& rendering) {
  const std::vector<Node>* documents = entry.documents();
  if (documents == nullptr) {
    rendering.mark_incomplete();
    return;
  }
  (*entry.target)->repo().checked("Kubernetes manifest", (*entry.target)->path());
  for (const Node* document : without_lists(*documents)) {
    if (text_of((*document)["kind"])) {
      rendering.add(Resource::written_as(*document));
    } else {
      rendering.mark_incomplete();
    }
  }
}

bool has_hidden_resources(const Node& root) {
  const auto fields = {"helmChartInflationGenerator", "generators"};
  if (std::ranges::any_of(fields, [&](const char* field) { return !root[field].children.empty(); }))
    return true;
  return std::ranges::any_of(root.entries(), [](const Node& field) {
    if (!is_one_of(field.key, {"resources", "bases", "components"})) return false;
    return hides_children(field) || std::ranges::any_of(field.items(), &Node::is_map);
  });
}

bool is_for_kustomize_only(const Resource& resource) {
  const Node& mark = resource.node()["metadata"]["annotations"]["config.kubernetes.io/local-config"];
  return (mark && mark.text != "false") || !is_object(resource.node());
}

}  // namespace

const Rendering& Renderings::of(const Kustomization& kustomization) const {
  return renderings_.get(&kustomization, [&] {
    Rendering rendering(kustomization);
    render(kustomization, rendering);
    return rendering;
  });
}

// The order is Kustomize's own.
void Renderings::render(const Kustomization& kustomization, Rendering& rendering) const {
  rendering.note_settings(kustomization);
  gather(kustomization, rendering);
  run_generators(kustomization, rendering);
  for (const PathEntry& entry : kustomization.paths) {
    if (entry.field != "components") continue;
    if (entry.kustomization != nullptr) {
      render(*entry.kustomization, rendering);
    } else {
      rendering.mark_incomplete();
    }
  }
  apply_patches(kustomization, "patchesStrategicMerge", rendering);
  apply_patches(kustomization, "patches", rendering);
  apply_namespace(kustomization, rendering);
  apply_affixes(kustomization, rendering);
  apply_labels(kustomization, rendering);
  apply_patches(kustomization, "patchesJson6902", rendering);
  apply_replicas(kustomization, rendering);
  apply_images(kustomization, rendering);
  apply_replacements(kustomization, rendering);
  apply_transformers(kustomization, rendering);
  bind_variables(kustomization, rendering);
}

void Renderings::gather(const Kustomization& kustomization, Rendering& rendering) const {
  std::vector<const PathEntry*> entries;
  for (const PathEntry& entry : kustomization.paths) {
    if (is_one_of(entry.field, {"resources", "bases"})) entries.push_back(&entry);
  }
  // A base keeps its rendering, so the loop below only collects it.
  parallel_for(entries.size(), [&](std::size_t index) {
    if (is_base(*entries[index])) of(*entries[index]->kustomization);
  });
  for (const PathEntry* entry : entries) {
    if (is_base(*entry)) {
      rendering.add(of(*entry->kustomization));
    } else {
      add_manifest(*entry, rendering);
    }
  }
  for (const Node& chart : (*kustomization.node)["helmCharts"].items()) {
    Partial<Resource> rendered = resources_of_chart_entry(chart);
    for (Resource& resource : rendered.items) rendering.add(std::move(resource));
    if (!rendered.complete) rendering.mark_incomplete();
  }
  if (has_hidden_resources(*kustomization.node)) rendering.mark_incomplete();
}

Renderings::Applications Renderings::find_applications() const {
  const auto& all = repo_.get<Kustomizations>().all();
  parallel_for(all.size(), [&](std::size_t index) {
    if (!all[index]->is_component()) of(*all[index]);
  });
  Applications applications;
  for (const auto& kustomization : all) {
    for (const Override& entry : kustomization->overrides) applications.try_emplace(&entry);
    if (kustomization->is_component()) continue;
    for (const Application& application : of(*kustomization).applications()) {
      applications[application.entry].push_back(&application);
    }
  }
  return applications;
}

const std::vector<const Application*>& Renderings::applications_of(const Override& entry) const {
  return applications_.get([this] { return find_applications(); }).at(&entry);
}

std::vector<Resource> output_of(const Rendering& rendering) {
  std::vector<Resource> resources;
  for (const std::size_t position : rendering.positions()) resources.push_back(rendering[position]);
  follow_renames(resources, rendering);
  substitute_variables(resources, rendering);
  std::erase_if(resources, is_for_kustomize_only);
  for (Resource& resource : resources) {
    if (!rendering.configuration().is_complete() && !is_built_in(resource.group()))
      resource.doubt(Doubt::content);
    if (rendering.fields().contains("buildMetadata")) resource.doubt(Doubt::details);
  }
  return resources;
}

}  // namespace seamlint::kubernetes
