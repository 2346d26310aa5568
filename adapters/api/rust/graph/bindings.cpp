#include "adapters/api/rust/graph/bindings.h"

#include "adapters/api/rust/language.h"
#include "adapters/api/rust/model/roles.h"
#include "adapters/api/rust/packages/published.h"
#include "adapters/core/repo/entry_points.h"

namespace seamlint::rust_api {
namespace {

using engine::Arguments;
using engine::Neighbors;

template <class Visit>
void for_each_comparison(const Diff& diff, Neighbors& out, Visit visit) {
  if (diff.packages.empty()) out.mark_incomplete();
  for (const PackagePair* pair : diff.packages) {
    if (const Comparison* comparison = loaded_comparison(*pair)) {
      visit(*comparison);
    } else if (pair->current.language == "rust") {
      out.mark_incomplete();
    }
  }
}

/// False once no more are wanted.
bool add_unless_excluded(std::span<const rust::Change* const> changes, const Comparison& comparison,
                         Neighbors& out) {
  return std::ranges::all_of(changes, [&](const rust::Change* change) {
    const auto matches = [&](const Glob& glob) { return glob.matches(change->subject().path()); };
    return std::ranges::any_of(comparison.excluded, matches) || out.add(change);
  });
}

template <rust::Change::State State>
void add_changes(const Diff& diff, const Arguments& arguments, Neighbors& out) {
  const std::vector<rust::Role> roles = rust::roles_in(arguments);
  for_each_comparison(diff, out, [&](const Comparison& comparison) {
    for (const auto& api : comparison.diffs) {
      for (const rust::Role role : roles) {
        if (!add_unless_excluded(api->changes(State, role), comparison, out)) return;
      }
    }
  });
}

}  // namespace

void add_api_changes(const PackagePair& pair, Neighbors& out) {
  using enum rust::Change::State;
  const Comparison* comparison = loaded_comparison(pair);
  if (comparison == nullptr) return out.mark_incomplete();
  for (std::size_t index = 0; index < rust::role_names().size(); ++index) {
    const auto role = static_cast<rust::Role>(index);
    // These have no path of their own.
    if (role == rust::Role::impl || role == rust::Role::impl_type || role == rust::Role::exported_function)
      continue;
    for (const rust::Change::State state : {kept, replaced, removed, added}) {
      if (!add_unless_excluded(comparison->diffs.front()->changes(state, role), *comparison, out)) return;
    }
  }
}

void bind_api_diff(engine::Bindings& bindings) {
  using enum rust::Change::State;
  bindings.extend<Diff>()
      .edge("rust_kept", &add_changes<kept>)
      .edge("rust_replaced", &add_changes<replaced>)
      .edge("rust_removed", &add_changes<removed>)
      .edge("rust_added", &add_changes<added>)
      .edge("rust_forwarded", &add_changes<forwarded>)
      .edge("rust_dependency",
            [](const Diff& diff, const Arguments& /*arguments*/, Neighbors& out) {
              for_each_comparison(diff, out,
                                  [&](const Comparison& comparison) { out.add(comparison.dependencies); });
            })
      .edge("rust_feature",
            [](const Diff& diff, const Arguments& /*arguments*/, Neighbors& out) {
              for_each_comparison(diff, out,
                                  [&](const Comparison& comparison) { out.add(comparison.features); });
            })
      .edge("rust_lost_feature_set",
            [](const Diff& diff, const Arguments& /*arguments*/, Neighbors& out) {
              for_each_comparison(diff, out,
                                  [&](const Comparison& comparison) { out.add(comparison.lost_sets); });
            })
      .edge("published_crate", [](const Diff& diff, const Arguments& /*arguments*/, Neighbors& out) {
        for (const PackagePair* pair : diff.packages) out.add(published_crate(*pair));
      });
  bindings.type<FeatureChange>("RustFeatureChange")
      .property("package", &FeatureChange::package)
      .property("name", &FeatureChange::name)
      .property("is_unstable", &FeatureChange::is_unstable)
      .edge("baseline", &FeatureChange::baseline)
      .edge("current", &FeatureChange::current);
  bindings.type<DependencyChange>("RustDependencyChange")
      .located(&DependencyChange::span)
      .property("name", &DependencyChange::name)
      .property("baseline_series", &DependencyChange::baseline_series)
      .property("current_series", &DependencyChange::current_series)
      .edge("user", &DependencyChange::users)
      .edge("first_user",
            [](const DependencyChange& change) { return change.users.empty() ? nullptr : change.users[0]; });
  bindings.type<LostFeatureSet>("RustLostFeatureSet")
      .located(&LostFeatureSet::span)
      .property("package", &LostFeatureSet::package)
      .property("features", &LostFeatureSet::label)
      .property("error", &LostFeatureSet::error);
  bindings.type<Feature>("RustFeature")
      .located([](const Feature& feature) { return feature.declared->span; })
      .property("is_default", &Feature::is_default)
      .property("is_implicit", [](const Feature& feature) { return feature.declared->is_implicit; })
      .property("is_alias", &Feature::is_alias)
      .property("has_effect", &Feature::has_effect)
      .property("defaults", &Feature::defaults)
      .property("enables", &Feature::enables);
  bindings.type<PublishedCrate>("PublishedCrate")
      .located([](const PublishedCrate& crate) { return crate.pair->current.span; })
      .property("name", [](const PublishedCrate& crate) { return crate.pair->current.name; })
      .property("version", [](const PublishedCrate& crate) { return crate.pair->baseline.version; })
      .property("commit", &PublishedCrate::commit)
      .property("is_dirty", &PublishedCrate::is_dirty)
      .edge("tag", &PublishedCrate::tags);
  bindings.extend<release::VersionTag>().property("commit_id", [](const release::VersionTag& tag) {
    const git::Commit* commit = tag.reference->commit();
    return commit != nullptr ? Fact<std::string>(to_hex(commit->id)) : unknown;
  });
}

}  // namespace seamlint::rust_api
