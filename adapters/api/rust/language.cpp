#include "adapters/api/rust/language.h"

#include <algorithm>

#include "adapters/api/rust/former_item.h"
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
    for (std::size_t i = 0; i < crates_.size() && crates_[i] && crates_[i + 1]; i += 2) {
      comparison.diffs.push_back(
          std::make_unique<rust::ApiDiff>(std::move(crates_[i + 1]), std::move(crates_[i])));
    }
    const rust::ApiDiff& diff = *comparison.diffs.front();
    if (comparison.diffs.size() > 1) comparison.diffs.back()->mark_feature_gated(diff);
    if (baseline_ != nullptr && current_ != nullptr)
      comparison.features = compare_features(*baseline_, *current_);
    for (const std::string& pattern : options_.exclude) {
      for (const std::string& text : {pattern, pattern + "::*"})
        comparison.excluded.emplace_back(text, GlobDialect::name);
    }

    status.summary = plural(diff.compared(), "item") + " compared";
    if (comparison.diffs.size() > 1) status.summary += ", also with the default features";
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
    add("current-default", current_, ApiOptions::Features::default_only, {});
    add("baseline-default", baseline_, ApiOptions::Features::default_only, {});
    if (builds_[0].features == builds_[2].features && builds_[1].features == builds_[3].features)
      builds_.resize(2);
  }

  void load_crates() {
    std::optional<Generator> generator;
    if (!builds_.empty()) generator.emplace(pair_, builds_);
    crates_.resize(std::max<std::size_t>(2, builds_.size()));
    parallel_for(crates_.size(), [&](std::size_t i) {
      if (i == 0 && !options_.current_rustdoc.empty()) {
        crates_[i] = load_rustdoc(options_.current_rustdoc, *pair_.current.repo, current_);
      } else if (i == 1 && !options_.baseline_rustdoc.empty()) {
        crates_[i] = load_rustdoc(options_.baseline_rustdoc, *pair_.baseline.repo, baseline_);
      } else {
        crates_[i] = i < 2 ? generator->load(builds_[std::min(i, builds_.size() - 1)])
                           : load_with_defaults(*generator, builds_[i]);
      }
    });
  }

  /// Some crates do not compile until the user picks a feature.
  std::unique_ptr<rust::Crate> load_with_defaults(const Generator& generator, const Build& build) const {
    try {
      return generator.load(build);
    } catch (const Error& error) {
      pair_.current.repo->notice({current_->file->whole(), fmt::format("{}, so that set is not compared",
                                                                       before(error.what(), ": Cargo"))});
      return nullptr;
    }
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
  std::vector<Build> builds_;
  std::vector<std::unique_ptr<rust::Crate>> crates_;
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
