#include "adapters/api/rust/packages/feature_sets.h"

#include <algorithm>

#include "adapters/api/rust/packages/features.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

/// Each costs two runs of rustdoc.
constexpr std::size_t most_feature_sets = 8;
/// Of one condition whose combinations are tried.
constexpr std::size_t most_tried_features = 6;

struct CrateFeatures {
  explicit CrateFeatures(const manifest::CargoManifest& manifest) : graph(manifest), conditions(manifest) {
    for (const manifest::CargoFeature& feature : manifest.features) {
      if (feature.name != "default" && graph.is_stable(feature.name)) stable.push_back(feature.name);
    }
  }

  FeatureNames enabled_by(const FeatureNames& names) const {
    return graph.enabled_by({names.begin(), names.end()});
  }

  std::vector<const Condition*> refusals_of(const FeatureNames& names) const {
    std::vector<const Condition*> found;
    const FeatureNames enabled = conditions.refusals.empty() ? FeatureNames() : enabled_by(names);
    for (const Condition& refusal : conditions.refusals) {
      if (refusal.holds(enabled) == Truth::yes) found.push_back(&refusal);
    }
    return found;
  }

  std::multiset<std::string_view> gate_texts() const {
    std::multiset<std::string_view> texts;
    for (const Condition& gate : conditions.gates) texts.insert(gate.span.text());
    return texts;
  }

  FeatureGraph graph;
  FeatureConditions conditions;
  std::vector<std::string> stable;
};

class FeaturePlanner {
 public:
  FeaturePlanner(const manifest::CargoManifest& baseline, const manifest::CargoManifest& current)
      : baseline_(baseline), current_(current) {}

  FeaturePlan run(const std::vector<std::string>& wanted) {
    const FeatureNames first = widest({wanted.begin(), wanted.end()}, {&baseline_, &current_});
    keep({first, "all its features"});
    add({"default"});
    add_if_refused(widest({}, {&baseline_}));
    for (const std::string& name : baseline_.stable) {
      const auto has_it = [&](const FeatureNames& enabled) { return enabled.contains(name); };
      if (std::ranges::none_of(enabled_, has_it)) add(widest({name}, {&baseline_, &current_}));
    }
    // Only a change of conditions can move an item behind a default feature.
    if (baseline_.gate_texts() != current_.gate_texts()) add({});
    add_if_refused({});
    for (const Condition& gate : baseline_.conditions.gates) add_for(gate);
    return std::move(plan_);
  }

 private:
  using Sides = std::initializer_list<const CrateFeatures*>;

  /// Adds the default features and then each other one, unless a side refuses it in that company.
  static FeatureNames widest(FeatureNames names, Sides sides) {
    std::vector<std::string> candidates = {"default"};
    for (const CrateFeatures* side : sides)
      candidates.insert(candidates.end(), side->stable.begin(), side->stable.end());
    FeatureNames all = names;
    all.insert(candidates.begin(), candidates.end());
    if (std::ranges::all_of(sides, [&](auto* side) { return side->refusals_of(all).empty(); })) return all;
    for (const std::string& candidate : candidates) {
      FeatureNames more = names;
      more.insert(candidate);
      const auto accepts = [&](const CrateFeatures* side) {
        return std::ranges::includes(side->refusals_of(names), side->refusals_of(more));
      };
      if (std::ranges::all_of(sides, accepts)) names = std::move(more);
    }
    return names;
  }

  std::string label_of(const FeatureNames& names) const {
    if (names.empty()) return "no features";
    if (names == FeatureNames{"default"}) return "its default features";
    FeatureNames enabled = baseline_.enabled_by(names);
    enabled.erase("default");
    return fmt::format("the feature{} `{}`", enabled.size() == 1 ? "" : "s", join(enabled, "`, `"));
  }

  void keep(FeatureSet set) {
    enabled_.push_back(baseline_.enabled_by(set.names));
    planned_.emplace(enabled_.back(), current_.enabled_by(set.names));
    if (plan_.sets.size() < most_feature_sets) return plan_.sets.push_back(std::move(set));
    ++plan_.left_out;
  }

  /// False if the baseline refuses the set.
  bool add(const FeatureNames& names) {
    if (!baseline_.refusals_of(names).empty()) return false;
    if (planned_.contains({baseline_.enabled_by(names), current_.enabled_by(names)})) return true;
    const std::vector<const Condition*> refusals = current_.refusals_of(names);
    keep({names, label_of(names), refusals.empty() ? Span() : refusals[0]->span});
    return true;
  }

  void add_if_refused(const FeatureNames& names) {
    if (!current_.refusals_of(names).empty()) add(names);
  }

  /// A set under which the gate holds, if there is none yet.
  void add_for(const Condition& gate) {
    const auto passes = [&](const FeatureNames& enabled) { return gate.holds(enabled) != Truth::no; };
    if (plan_.left_out > most_feature_sets || std::ranges::any_of(enabled_, passes)) return;
    FeatureNames mentioned;
    gate.add_features_to(mentioned);
    std::erase_if(mentioned, [&](const std::string& name) { return !baseline_.graph.is_stable(name); });
    const std::size_t combinations = std::size_t{1} << std::min(mentioned.size(), most_tried_features);
    for (std::size_t choice = 0; choice < combinations; ++choice) {
      FeatureNames names;
      std::size_t bits = choice;
      for (const std::string& name : mentioned) {
        if (std::exchange(bits, bits / 2) % 2 == 1) names.insert(name);
      }
      if (passes(baseline_.enabled_by(names)) && add(names)) return;
    }
  }

  CrateFeatures baseline_;
  CrateFeatures current_;
  FeaturePlan plan_;
  /// What each set turns on in the baseline, and then on both sides.
  std::vector<FeatureNames> enabled_;
  std::set<std::pair<FeatureNames, FeatureNames>> planned_;
};

}  // namespace

FeaturePlan plan_feature_sets(const manifest::CargoManifest& baseline, const manifest::CargoManifest& current,
                              const std::vector<std::string>& wanted) {
  return FeaturePlanner(baseline, current).run(wanted);
}

}  // namespace seamlint::rust_api
