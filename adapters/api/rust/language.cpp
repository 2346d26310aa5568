#include "adapters/api/rust/language.h"

#include <algorithm>

#include "adapters/api/rust/former_item.h"
#include "adapters/api/rust/packages/feature_sets.h"
#include "adapters/api/rust/packages/lint_levels.h"
#include "adapters/api/rust/packages/published.h"
#include "adapters/api/rust/read/generate.h"
#include "adapters/api/rust/read/rustdoc/rustdoc.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::rust_api {
namespace {

using manifest::CargoManifest;

struct LoadedComparison {
  explicit LoadedComparison(const PackagePair& /*pair*/) {}

  mutable std::optional<Comparison> value;
};

std::vector<Package> find_crates(const Repo& repo) {
  std::vector<Package> packages;
  for (const CargoManifest* manifest : manifest::cargo_manifests(repo)) {
    if (manifest->library.empty()) continue;
    Package& package = packages.emplace_back(Package{.repo = &repo,
                                                     .language = "rust",
                                                     .name = manifest->name,
                                                     .directory = manifest->directory,
                                                     .span = manifest->file->whole(),
                                                     .is_published = manifest->is_published});
    if (manifest->version)
      std::tie(package.version, package.span) =
          std::pair(manifest->version->value.text(), manifest->version->span);
  }
  return packages;
}

/// The baseline may lack a feature that is asked for, since it may be new.
void check_features(const CargoManifest& manifest, const std::vector<std::string>& names) {
  std::vector<std::string_view> known;
  known.reserve(manifest.features.size());
  for (const manifest::CargoFeature& feature : manifest.features) known.push_back(feature.name);
  for (const std::string& name : names) {
    if (name == "default" || has_item(known, name)) continue;
    throw Error(fmt::format("`{}` has no feature `{}`", manifest.name, name), did_you_mean(name, known));
  }
}

/// Reads the versions of one package, all at once.
class PairLoader {
 public:
  explicit PairLoader(const PackagePair& pair)
      : pair_(pair),
        options_(pair.options),
        baseline_(manifest::cargo_manifest_in(*pair.baseline.repo, pair.baseline.directory)),
        current_(manifest::cargo_manifest_in(*pair.current.repo, pair.current.directory)) {}

  ApiStatus run() {
    ApiStatus status;
    if (current_ != nullptr) status.overrides = lint_levels(*current_);
    plan_builds();
    load_crates();

    Comparison comparison;
    const rust::ApiDiff& diff = add_diff(0, comparison);
    std::vector<std::string_view> further;
    for (std::size_t set = 1; set < plan_.sets.size(); ++set) {
      if (compare_further_set(set, comparison)) further.push_back(plan_.sets[set].label);
    }
    if (baseline_ != nullptr && current_ != nullptr) {
      comparison.features = compare_features(*baseline_, *current_);
      comparison.dependencies = compare_dependencies(*baseline_, *current_, diff);
    }
    for (const std::string& pattern : options_.exclude) {
      for (const std::string& text : {pattern, pattern + "::*"})
        comparison.excluded.emplace_back(text, GlobDialect::name);
    }

    status.summary = plural(diff.compared(), "item") + " compared";
    if (!further.empty()) status.summary += ", also with " + join(further, " and with ");
    if (plan_.left_out > 0) {
      pair_.current.repo->notice({current_->file->whole(),
                                  "some items need further sets of features, which are not compared",
                                  "compare one with `--only-explicit-features` and `--features`"});
    }
    if (diff.now_foreign() > 0)
      status.summary += fmt::format("; {} left out that another crate may now supply", diff.now_foreign());
    if (!options_.baseline_rustdoc.empty() && !diff.baseline().version.empty())
      status.baseline_version = diff.baseline().version;
    if (!options_.current_rustdoc.empty() && !diff.current().version.empty())
      status.current_version = diff.current().version;
    note_newer_format(std::max(diff.baseline().format_version, diff.current().format_version));
    pair_.get<LoadedComparison>().value = std::move(comparison);
    return status;
  }

 private:
  /// The current version comes before the baseline, here and in `crates_`.
  void plan_builds() {
    const auto add = [&](std::string slot, const CargoManifest* manifest, ApiOptions::Features choice,
                         const std::vector<std::string>& extra) {
      if (manifest == nullptr)
        throw Error(fmt::format("the {} version of `{}` has no `Cargo.toml` that can be read", slot,
                                pair_.current.name));
      builds_.push_back({std::move(slot), manifest, chosen_features(*manifest, choice, extra)});
    };
    if (options_.current_rustdoc.empty()) {
      add("current", current_, options_.features, options_.current_features);
      check_features(*current_, options_.current_features);
    }
    if (options_.baseline_rustdoc.empty())
      add("baseline", baseline_, options_.features, options_.baseline_features);
    if (builds_.size() < 2 || options_.features != ApiOptions::Features::usual) return;

    plan_ = plan_feature_sets(*baseline_, *current_, options_.current_features);
    builds_.clear();
    for (const FeatureSet& set : plan_.sets) {
      const bool is_first = builds_.empty();
      const std::string suffix = is_first ? "" : fmt::format("-{}", builds_.size() / 2);
      const auto add_side = [&](const char* side, const CargoManifest* manifest,
                                std::vector<std::string> names) {
        if (!is_first) names.clear();
        add_all(names, set.names);
        add(side + suffix, manifest, ApiOptions::Features::explicit_only, names);
        if (!is_first) builds_.back().label = set.label;
      };
      add_side("current", current_, options_.current_features);
      add_side("baseline", baseline_, options_.baseline_features);
    }
  }

  void load_crates() {
    std::optional<Generator> generator;
    if (!builds_.empty()) generator.emplace(pair_, builds_);
    crates_.resize(std::max<std::size_t>(2, builds_.size()));
    failures_.resize(crates_.size());
    parallel_for(crates_.size(), [&](std::size_t i) {
      if (i == 0 && !options_.current_rustdoc.empty()) {
        crates_[i] = load_rustdoc(options_.current_rustdoc, *pair_.current.repo, current_);
      } else if (i == 1 && !options_.baseline_rustdoc.empty()) {
        crates_[i] = load_rustdoc(options_.baseline_rustdoc, *pair_.baseline.repo, baseline_);
      } else if (i < 2) {
        crates_[i] = generator->load(builds_[std::min(i, builds_.size() - 1)]);
      } else {
        try {
          crates_[i] = generator->load(builds_[i]);
        } catch (const Error& error) {
          failures_[i] = error.what();
        }
      }
    });
  }

  rust::ApiDiff& add_diff(std::size_t set, Comparison& comparison) {
    return *comparison.diffs.emplace_back(
        std::make_unique<rust::ApiDiff>(std::move(crates_[2 * set + 1]), std::move(crates_[2 * set])));
  }

  /// False if a version does not compile with it. Some crates do not until the user picks a feature.
  bool compare_further_set(std::size_t index, Comparison& comparison) {
    const FeatureSet& set = plan_.sets[index];
    const std::string& now = failures_[2 * index];
    const std::string& earlier = failures_[2 * index + 1];
    if (now.empty() && earlier.empty()) {
      add_diff(index, comparison).mark_feature_gated(*comparison.diffs.front(), set.label);
      return true;
    }
    // Only the compiler points at a place in the source: Cargo may fail for reasons that are not the crate's.
    if (earlier.empty() && contains(now, "--> ")) {
      comparison.lost_sets.push_back({current_->name, set.label,
                                      set.refusal ? set.refusal : current_->file->whole(),
                                      std::string(trim(before(after(now, "\n"), "\n")))});
    } else {
      pair_.current.repo->notice(
          {current_->file->whole(), fmt::format("{}, so that set is not compared",
                                                before(earlier.empty() ? now : earlier, ": Cargo"))});
    }
    return false;
  }

  void note_newer_format(std::int64_t format) const {
    if (format <= rust::newest_rustdoc_format) return;
    pair_.current.repo->notice(
        {pair_.current.span,
         fmt::format("rustdoc format {} is newer than {}, the newest that is known, so changes may be missed",
                     format, rust::newest_rustdoc_format),
         "update seamlint"});
  }

  const PackagePair& pair_;
  const ApiOptions& options_;
  const CargoManifest* baseline_;
  const CargoManifest* current_;
  FeaturePlan plan_;
  std::vector<Build> builds_;
  std::vector<std::unique_ptr<rust::Crate>> crates_;
  /// Why each of those is null.
  std::vector<std::string> failures_;
};

ApiStatus load_pair(const PackagePair& pair) {
  try {
    return PairLoader(pair).run();
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("cannot build `{}` in `{}`: {}", pair.current.name, error.path1().string(),
                            error.code().message()),
                "choose another folder with `--cache-dir`, or pass `--no-cache`");
  }
}

}  // namespace

ApiLanguage rust_language() {
  return {.name = "rust",
          .find_packages = find_crates,
          .load = load_pair,
          .former_item = former_item,
          .fetch_published = fetch_published_crate,
          .manifest = "Cargo.toml",
          .tool_problem = cargo_problem};
}

const Comparison* loaded_comparison(const PackagePair& pair) {
  const std::optional<Comparison>& value = pair.get<LoadedComparison>().value;
  return value ? &*value : nullptr;
}

}  // namespace seamlint::rust_api
