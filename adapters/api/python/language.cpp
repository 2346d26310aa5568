#include "adapters/api/python/language.h"

#include <algorithm>

#include "adapters/api/python/former_item.h"
#include "adapters/api/python/packages/published.h"
#include "adapters/api/python/packages/release.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

void require_modules(const Package& package, const Release& release) {
  if (!release.project->get<ApiFiles>().modules.empty()) return;
  const std::string& origin = package.repo->origin();
  throw Error(Diagnostic{
      release.project->file->whole(),
      fmt::format("found no Python module of `{}`{}", package.name, origin.empty() ? "" : " in " + origin),
      "name its packages or its source root in the manifest, or leave it out with `--exclude`"});
}

ApiStatus load_apis(const PackagePair& pair) {
  const auto& releases = pair.get<ReleasePair>();
  require_modules(pair.baseline, releases.baseline);
  require_modules(pair.current, releases.current);
  ApiStatus status;
  for (const Api* api : {releases.baseline.api, releases.current.api}) {
    for (const Diagnostic& problem : api->problems()) {
      const auto is_same = [&](const Diagnostic& other) { return other.span == problem.span; };
      if (std::ranges::none_of(status.unread, is_same)) status.unread.push_back(problem);
    }
  }
  const Api& api = *releases.current.api;
  status.summary = fmt::format("{} with {}", plural(api.modules().size(), "public module"),
                               plural(api.exports().size(), "name"));
  return status;
}

}  // namespace

ApiLanguage python_language() {
  return {.name = "python",
          .find_packages = find_distributions,
          .load = load_apis,
          .former_item = former_item,
          .fetch_published = fetch_published,
          .outside_inputs = [](const PackagePair&) { return std::string(); }};
}

}  // namespace seamlint::python_api
