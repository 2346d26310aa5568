#include "adapters/api/rust/packages/features.h"

#include <algorithm>

#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::rust_api {

FeatureGraph::FeatureGraph(const manifest::CargoManifest& manifest) {
  for (const manifest::CargoFeature& feature : manifest.features) {
    by_name_.emplace(feature.name, &feature);
    for (const std::string_view entry : feature.enables) {
      if (entry.starts_with("dep:")) optional_dependencies_.insert(after(entry, ":"));
    }
  }
}

std::set<std::string> FeatureGraph::enabled_by(std::vector<std::string_view> names) const {
  std::set<std::string> enabled;
  while (!names.empty()) {
    const std::string_view name = before(names.back(), "/");
    // `name/feature` also turns on the feature `name` of an optional dependency. `name?/feature` does not.
    const bool is_feature = name == names.back() || optional_dependencies_.contains(name);
    names.pop_back();
    const auto found = by_name_.find(name);
    if (is_feature && found != by_name_.end() && enabled.emplace(name).second)
      add_all(names, found->second->enables);
  }
  return enabled;
}

bool FeatureGraph::is_stable(std::string_view name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end() || is_unstable_feature(name)) return false;
  // Such a dependency, as on `rustc-std-workspace-core`, builds only inside the standard library.
  return !found->second->is_implicit || !enabled_by({"rustc-dep-of-std"}).contains(std::string(name));
}

bool is_unstable_feature(std::string_view name) {
  return is_one_of(name, {"bench", "no_std", "rustc-dep-of-std"}) || name.starts_with('_') ||
         is_one_of(before(before(name, "-"), "_"), {"unstable", "nightly"});
}

std::set<std::string> chosen_features(const manifest::CargoManifest& manifest, ApiOptions::Features choice,
                                      const std::vector<std::string>& extra) {
  using enum ApiOptions::Features;
  const FeatureGraph graph(manifest);
  std::vector<std::string_view> names(extra.begin(), extra.end());
  if (choice != explicit_only) names.emplace_back("default");
  for (const manifest::CargoFeature& feature : manifest.features) {
    if (choice == all || (choice == usual && graph.is_stable(feature.name))) names.push_back(feature.name);
  }
  return graph.enabled_by(std::move(names));
}

bool Feature::is_alias() const {
  const auto is_own = [&](std::string_view entry) { return has_item(enables, entry); };
  return !enables.empty() && std::ranges::all_of(declared->enables, is_own) && !is_asked_for();
}

bool Feature::has_effect() const {
  return is_asked_for() || (!declared->is_implicit && !declared->enables.empty());
}

bool Feature::is_asked_for() const {
  const std::string quoted = fmt::format("\"{}\"", declared->name);
  const std::string variable = "CARGO_FEATURE_" + replace_all(to_upper(declared->name), "-", "_");
  return std::ranges::any_of(manifest->repo().files_under(manifest->directory), [&](const File* file) {
    return extension(file->path()) == ".rs" &&
           (contains(file->text(), quoted) || contains(file->text(), variable));
  });
}

std::vector<FeatureChange> compare_features(const manifest::CargoManifest& baseline,
                                            const manifest::CargoManifest& current) {
  std::map<std::string, FeatureChange> by_name;
  for (const auto& [manifest, side] :
       {std::pair(&baseline, &FeatureChange::baseline), std::pair(&current, &FeatureChange::current)}) {
    const FeatureGraph graph(*manifest);
    const std::set<std::string> defaults = graph.enabled_by({"default"});
    for (const manifest::CargoFeature& declared : manifest->features) {
      std::set<std::string> enables = graph.enabled_by({declared.name});
      enables.erase(declared.name);
      FeatureChange& change =
          by_name.try_emplace(declared.name, FeatureChange{current.name, declared.name}).first->second;
      change.is_unstable = change.is_unstable || !graph.is_stable(declared.name);
      change.*side = Feature{&declared,
                             defaults.contains(declared.name),
                             {enables.begin(), enables.end()},
                             {defaults.begin(), defaults.end()},
                             manifest};
    }
  }
  std::vector<FeatureChange> changes;
  changes.reserve(by_name.size());
  for (auto& [name, change] : by_name) changes.push_back(std::move(change));
  return changes;
}

}  // namespace seamlint::rust_api
