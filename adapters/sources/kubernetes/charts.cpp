#include "adapters/sources/kubernetes/charts.h"

#include "adapters/links/helm/releases.h"
#include "adapters/sources/kubernetes/manifests.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/path.h"

namespace seamlint::kubernetes {

Partial<Resource> resources_of(const helm::Release& release) {
  const helm::Rendered& rendered = helm::rendered_of(release);
  Partial<Resource> resources{.complete = !rendered.is_open};
  for (const helm::RenderedObject& object : rendered.objects) {
    for (const Node* document : without_lists({&object.node, 1})) {
      if (is_object(*document) && text_of((*document)["kind"])) {
        resources.items.push_back(Resource::rendered_as(*document, object));
      } else if (!object.has_known_shape) {
        resources.complete = false;
      }
    }
  }
  return resources;
}

Partial<Resource> resources_of_chart_entry(const Node& entry) {
  const Span name = entry["name"].span;
  if (!name) return {.complete = false};
  for (const helm::Release* release : repo_of(name).get<helm::Releases>().all()) {
    if (release->span.source != name.source || release->span.start().line != name.start().line) continue;
    Partial<Resource> resources = resources_of(*release);
    resources.complete = resources.complete && helm::rendered_of(*release).absent_names.empty();
    return resources;
  }
  return {.complete = false};
}

bool is_chart_template(const File& file) {
  for (std::string_view folder = parent_path(file.path()); !folder.empty(); folder = parent_path(folder)) {
    if (file_name(folder) == "templates" &&
        file.repo().get<helm::Charts>().at(parent_path(folder)) != nullptr)
      return true;
  }
  return false;
}

}  // namespace seamlint::kubernetes
