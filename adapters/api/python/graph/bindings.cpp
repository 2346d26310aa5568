#include "adapters/api/python/graph/bindings.h"

#include "adapters/api/python/packages/release.h"
#include "adapters/api/python/packages/setup_reads.h"
#include "adapters/api/python/packages/wheel.h"
#include "adapters/core/repo/entry_points.h"

namespace seamlint::python_api {

void add_api_changes(const PackagePair& pair, engine::Neighbors& out) {
  for (const auto& change : pair.get<ReleasePair>().comparison.pairs()) {
    const bool differs_only_in_binding = change.baseline.name != nullptr && change.baseline.item == nullptr;
    if (!differs_only_in_binding && !out.add(change)) return;
  }
}

void bind_api_diff(engine::Bindings& bindings) {
  using engine::Arguments;
  using engine::Neighbors;
  bindings.extend<Diff>().edge("python_api", [](const Diff& diff, const Arguments&, Neighbors& out) {
    for (const PackagePair* pair : diff.packages) {
      if (pair->current.language == "python" && !out.add(pair->get<ReleasePair>())) return;
    }
  });
  bindings.type<ReleasePair>("PythonApiDiff")
      .property("name", &ReleasePair::name)
      .edge("baseline", &ReleasePair::baseline)
      .edge("current", &ReleasePair::current)
      .edge("pair", [](const ReleasePair& releases) -> const auto& { return releases.comparison.pairs(); });
  bindings.type<MissingImport>("PythonApiMissingImport")
      .located(&MissingImport::span)
      .property("path", &MissingImport::path)
      .property("importer", &MissingImport::importer)
      .property("may_be_built", &MissingImport::may_be_built);
  bindings.type<Release>("PythonApi")
      .property("own_paths",
                [](const Release& release) {
                  const std::set<std::string>& paths = release.api->imports().present;
                  return std::vector<std::string_view>(paths.begin(), paths.end());
                })
      .edge("missing_import",
            [](const Release& release) -> const auto& { return release.api->imports().missing; })
      .edge("project", &Release::project)
      .property("form", [](const Release& release) { return form_of(*release.project); })
      .edge("setup_read", [](const Release& release) { return &release.project->get<SetupReads>().paths; })
      .edge("typed_marker",
            [](const Release& release) -> const auto& {
              return release.project->get<ApiFiles>().typed_markers;
            })
      .edge("export", [](const Release& release) -> const auto& { return release.api->exports(); })
      .edge("module", [](const Release& release, const Arguments& arguments, Neighbors& out) {
        const engine::Value path = arguments["path"];
        if (!path.is_null()) {
          out.add(static_cast<const Item*>(release.api->find_module(path.as_string())));
          return;
        }
        for (const Item* module : release.api->modules()) {
          if (!out.add(module)) return;
        }
      });
}

}  // namespace seamlint::python_api
