#include "adapters/api/all/bindings.h"

#include "adapters/api/cpp/graph/bindings.h"
#include "adapters/api/cpp/graph/items.h"
#include "adapters/api/python/graph/bindings.h"
#include "adapters/api/python/graph/items.h"
#include "adapters/api/rust/graph/bindings.h"
#include "adapters/api/rust/graph/items.h"
#include "adapters/core/repo/entry_points.h"

namespace seamlint::api {
namespace {

void add_changes_of(const PackagePair& pair, const engine::Arguments& /*arguments*/, engine::Neighbors& out) {
  if (pair.current.language == "cpp") cpp_api::add_api_changes(pair, out);
  if (pair.current.language == "python") python_api::add_api_changes(pair, out);
  if (pair.current.language == "rust") rust_api::add_api_changes(pair, out);
}

Fact<Version> version_of(const Package& package) { return Version::parse(package.version.value_or("")); }

}  // namespace

void bind_apis(engine::Bindings& bindings) {
  cpp::bind_api_items(bindings);
  cpp_api::bind_api_diff(bindings);
  python_api::bind_api_items(bindings);
  python_api::bind_api_diff(bindings);
  rust::bind_api_items(bindings);
  rust_api::bind_api_diff(bindings);

  bindings.extend<Diff>().edge("api", &Diff::packages);
  bindings.type<PackagePair>("ApiDiff")
      .located([](const PackagePair& pair) { return pair.current.span; })
      .property("name", [](const PackagePair& pair) { return pair.current.name; })
      .property("language", [](const PackagePair& pair) { return pair.current.language; })
      .property("baseline_version", [](const PackagePair& pair) { return version_of(pair.baseline); })
      .property("current_version", [](const PackagePair& pair) { return version_of(pair.current); })
      .edge("change", &add_changes_of);
}

}  // namespace seamlint::api
