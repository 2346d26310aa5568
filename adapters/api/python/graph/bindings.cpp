#include "adapters/api/python/graph/bindings.h"

#include "adapters/api/python/packages/release.h"
#include "adapters/api/python/packages/setup_reads.h"
#include "adapters/api/python/packages/wheel.h"
#include "adapters/core/repo/entry_points.h"

namespace seamlint::python_api {

void bind_python_releases(engine::Bindings& bindings) {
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
  bindings.type<Release>("PythonApi")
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
