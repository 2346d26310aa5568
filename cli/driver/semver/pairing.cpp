#include "cli/driver/semver/pairing.h"

#include <algorithm>
#include <map>

#include "adapters/catalog/catalog.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/manifest/manifest.h"
#include "adapters/sources/releases/tag_name.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/semver/archive.h"
#include "cli/driver/semver/release_choice.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

bool same_name(std::string_view left, std::string_view right) {
  return manifest::normalize_name(left) == manifest::normalize_name(right);
}

bool has_name_in(const Package& package, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return same_name(pattern, package.name) || Glob(pattern, GlobDialect::name).matches(package.name);
  });
}

/// The version in a name such as `v1.2.0` or `shop-1.2.0.tar.gz`.
std::optional<std::string> version_in_name(std::string_view name) {
  if (name.ends_with(".whl")) return std::string(before(after(name, "-"), "-"));
  while (is_archive_name(name)) name = without_suffix(name, extension(name));
  const std::optional<release::TagName> tag = release::parse_version_tag(name);
  return tag ? std::optional(tag->version.text()) : std::nullopt;
}

Package with_version(Package package, const std::optional<std::string>& fallback) {
  if (!real_version(package.version) && fallback) package.version = fallback;
  return package;
}

/// A tag says which release a commit is, where the files give no version or only one that is under way.
bool outranks_declared(const ReleaseTag& tag, const Package& package) {
  const std::optional<Version> declared = real_version(package.version);
  if (!declared) return true;
  return *declared < declared->base() &&
         (tag.tie == ReleaseTag::Tie::own || declared->base() == tag.version.base());
}

void take_baseline_version(const ReleaseTag& tag, Package& baseline, Package& current) {
  const std::optional<Version> declared = real_version(baseline.version);
  const std::optional<Version> making = real_version(current.version);
  const bool is_other_numbering = declared && making && tag.version.base() > making->base();
  if (!outranks_declared(tag, baseline) || is_other_numbering) return;
  // A `1.4.0.dev0` that nobody has raised since 1.4.0 says nothing.
  if (making && making == declared && *making < tag.version) current.version.reset();
  baseline.version = tag.version.text();
}

/// Whether a version is the major one after the last release.
bool is_next_major(const PackageTags& tags, const std::optional<Version>& version) {
  const GitRepository* git = tags.package().repo->workspace().git();
  if (!version || git == nullptr || git->is_shallow()) return false;
  for (const ReleaseTag& tag : tags.all()) {
    if (tag.is_release() && tag.version.base() <= *version && tags.counts(tag))
      return next_version(tag.version, Bump::major) == *version;
  }
  return false;
}

/// A package's baseline, as a tree.
struct BaselineTree {
  const Repo* tree = nullptr;
  std::string reason;
  const ReleaseTag* tag = nullptr;
};

class Pairer {
 public:
  Pairer(const Project& project, const Repo& current, const SemverRequest& request)
      : project_(project), current_(current), request_(request) {
    if (!request.baseline.empty() && request.baseline != published_baseline) {
      pairing_.baseline = &project.open_baseline(request.baseline);
    }
  }

  Pairing run() {
    for (const Package& package : chosen_packages()) add(package);
    return std::move(pairing_);
  }

 private:
  static const ApiLanguage& language_of(const Package& package) {
    const std::span<const ApiLanguage> all = api_languages();
    return *std::find_if(all.begin(), all.end(),
                         [&](const ApiLanguage& one) { return one.name == package.language; });
  }

  const std::vector<Package>& packages_in(const Repo& repo, const ApiLanguage& language) {
    const auto [entry, is_new] = found_.try_emplace({&repo, &language});
    if (!is_new) return entry->second;
    const std::string_view only = distribution_language(repo);
    if (only.empty() || only == language.name) entry->second = language.find_packages(repo);
    if (!only.empty()) keep_outermost(entry->second);
    return entry->second;
  }

  /// Those within the path that the user named, or else the nearest around it.
  std::vector<Package> packages_in_scope() {
    const std::string_view scope =
        request_.is_whole_repository || !request_.archive.empty() ? std::string_view() : project_.scope();
    const std::vector<std::string>& wanted =
        request_.languages.empty() ? project_.settings().languages : request_.languages;
    std::vector<Package> within;
    std::vector<Package> around;
    for (const ApiLanguage& language : api_languages()) {
      if (!wanted.empty() && !has_item(wanted, language.name)) continue;
      for (const Package& package : packages_in(current_, language)) {
        if (is_within(package.directory, scope)) within.push_back(package);
        if (!is_within(scope, package.directory)) continue;
        if (!around.empty() && around[0].directory.size() < package.directory.size()) around.clear();
        if (around.empty() || around[0].directory == package.directory) around.push_back(package);
      }
    }
    if (!request_.archive.empty() && request_.packages.empty()) keep_outermost(within);
    return within.empty() ? around : within;
  }

  std::vector<Package> chosen_packages() {
    std::vector<Package> packages = packages_in_scope();
    const ApiOptions& api = request_.options.api;
    if (!api.current_rustdoc.empty()) {
      std::erase_if(packages, [](const Package& package) { return package.language != "rust"; });
      if (packages.size() != 1 && request_.packages.empty()) {
        return {{.repo = &current_, .language = "rust", .name = api.current_rustdoc.stem()}};
      }
    }
    require_names(packages);
    if (!request_.packages.empty()) {
      std::erase_if(packages,
                    [&](const Package& package) { return !has_name_in(package, request_.packages); });
    }
    // One that is all there is must be the one that the user means.
    const bool is_meant = !request_.packages.empty() || packages.size() == 1;
    pairing_.left_out = std::erase_if(packages, [&](const Package& package) {
      return has_name_in(package, request_.excluded_packages) ||
             (!is_meant &&
              (!package.is_published || has_name_in(package, project_.settings().exclude_packages)));
    });
    return packages;
  }

  void require_names(const std::vector<Package>& packages) const {
    std::vector<std::string_view> names;
    names.reserve(packages.size());
    for (const Package& package : packages) names.push_back(package.name);
    for (const std::string& name : request_.packages) {
      if (std::ranges::any_of(packages, [&](auto& one) { return has_name_in(one, {name}); })) continue;
      const std::string nearest = did_you_mean(name, names);
      throw Error(fmt::format("there is no package `{}`", name),
                  nearest.empty() && !names.empty() ? "the packages are " + join(names, ", ") : nearest);
    }
  }

  /// By name, else by directory, else as the only one on each side.
  const Package* counterpart(const Package& package, const Repo& repo) {
    const std::vector<Package>& candidates = packages_in(repo, language_of(package));
    const std::vector<Package>& siblings = packages_in(*package.repo, language_of(package));
    const Package* best = nullptr;
    int best_score = 0;
    for (const Package& other : candidates) {
      const int score = (same_name(other.name, package.name) ? 4 : 0) +
                        (other.directory == package.directory ? 2 : 0) +
                        (candidates.size() == 1 && siblings.size() == 1 ? 1 : 0);
      if (score > best_score) std::tie(best, best_score) = std::pair(&other, score);
    }
    const bool is_taken =
        best != nullptr && best_score < 4 &&
        std::ranges::any_of(siblings, [&](auto& one) { return same_name(one.name, best->name); });
    return is_taken ? nullptr : best;
  }

  PackageTags::Company company_of(const Package& package) {
    using enum PackageTags::Company;
    PackageTags::Company company = none;
    const std::optional<Version> version = real_version(package.version);
    for (const ApiLanguage& language : api_languages()) {
      for (const Package& other : packages_in(*package.repo, language)) {
        if (!other.is_published) continue;
        if (other.name != package.name) company = others;
        const std::optional<Version> theirs = real_version(other.version);
        const bool is_namesake = other.language != package.language && same_name(other.name, package.name);
        if (is_namesake && version && theirs && *version != *theirs) return namesake;
      }
    }
    return company;
  }

  /// An archive has no history and no folder, so the work tree that it was built from stands in.
  PackageTags tags_of(const Package& package, const PackageSettings& settings) {
    const Repo& sources = request_.archive.empty() ? current_ : project_.workspace().work_tree();
    const Package* found = request_.archive.empty() ? &package : counterpart(package, sources);
    const Package source = found != nullptr ? *found : Package{&sources, package.language, package.name};
    return {source, settings.tag, company_of(source), [this, source](const Repo& tree) {
              const Package* old = counterpart(source, tree);
              return old != nullptr ? real_version(old->version) : std::nullopt;
            }};
  }

  BaselineTree published_tree(const Package& package, const PackageTags& tags, const ReleaseTag* own) const {
    const auto& fetch = language_of(package).fetch_published;
    if (!fetch) {
      throw Error(fmt::format("`{}` has no package index to fetch a release from", package.name),
                  "pass a tag, folder or archive as `--baseline`");
    }
    WantedRelease wanted{request_.published_version, real_version(package.version)};
    if (!wanted.exact.empty()) return {&fetch(package, wanted), "named by `--baseline-version`"};
    // Work goes on from a release under its version, but the release itself is never its own baseline.
    wanted.includes_limit =
        own == nullptr && wanted.limit && wanted.limit == real_version(tags.package().version);
    if (const ReleaseTag* last = wanted.limit ? nullptr : choose_release(tags, std::nullopt, own).tag) {
      // The releases of later lines are not this branch's.
      for (const ReleaseTag& tag : tags.all()) {
        if (tag.tie == ReleaseTag::Tie::own && tag.is_release() && tag.version > last->version)
          wanted.limit = tag.version;
      }
    }
    const std::string limit = wanted.limit ? wanted.limit->text() : "";
    return {&fetch(package, wanted), fmt::format("the highest published release{}{}",
                                                 limit.empty()           ? ""
                                                 : wanted.includes_limit ? " up to "
                                                                         : " below ",
                                                 limit)};
  }

  /// Throws `Error` if the package has none.
  BaselineTree baseline_tree(Package& package, const PackageTags& tags) const {
    const bool is_built = !request_.archive.empty();
    const ReleaseTag* own = own_tag(tags, is_built ? real_version(package.version) : std::nullopt);
    // A tag of the repository around an archive says nothing of that archive's version.
    const bool may_rename = !is_built || (!package.version && pairing_.baseline == nullptr);
    if (own != nullptr && may_rename && outranks_declared(*own, package))
      package.version = own->version.text();

    if (const Repo* named = pairing_.baseline) return {named, "named by `--baseline`", tags.on(*named)};
    if (request_.baseline == published_baseline) return published_tree(package, tags, own);
    const ReleaseChoice choice = choose_release(tags, real_version(package.version), own);
    if (choice.tag == nullptr) fail_without_tag(tags, own != nullptr);
    return {choice.tag->reference->repo(), choice.reason, choice.tag};
  }

  Comparison compare_with_baseline(Package package) {
    Comparison comparison{.language = &language_of(package), .settings = settings_for(package)};
    const ApiOptions& api = comparison.settings.api;
    if (!api.baseline_rustdoc.empty() && pairing_.baseline == nullptr) {
      const Repo& stand_in = project_.workspace().adopt(memory_tree({}), api.baseline_rustdoc.filename());
      comparison.pair =
          std::make_unique<PackagePair>(Package{&stand_in, package.language, package.name}, package, api);
      comparison.baseline_reason = "named by `--baseline-rustdoc`";
      return comparison;
    }
    const PackageTags tags = tags_of(package, comparison.settings);
    const auto [tree, reason, tag] = baseline_tree(package, tags);
    const Package* old = counterpart(package, *tree);
    if (old == nullptr)
      throw Error(fmt::format("`{}` is not in the baseline {}", package.name, tree->origin()));

    Package baseline = *old;
    if (tag != nullptr) take_baseline_version(*tag, baseline, package);
    baseline = with_version(baseline, version_in_name(tree->origin()));
    comparison.is_baseline_unreleased = tag == nullptr && project_.workspace().commit_of(*tree) &&
                                        is_next_major(tags, real_version(baseline.version));
    comparison.baseline_reason = reason;
    comparison.pair = std::make_unique<PackagePair>(std::move(baseline), std::move(package), api);
    return comparison;
  }

  PackageSettings settings_for(const Package& package) const {
    PackageSettings settings = project_.settings().semver;
    for (const auto& [name, own] : project_.settings().packages) {
      if (has_name_in(package, {name})) overlay(settings, own);
    }
    overlay(settings, request_.options);
    return settings;
  }

  void add(const Package& found) {
    const Package package = with_version(found, version_in_name(current_.origin()));
    try {
      pairing_.comparisons.push_back(compare_with_baseline(package));
    } catch (const Error& error) {
      // A failed download is no sign that the package is new.
      if (request_.baseline == published_baseline && language_of(package).fetch_published) throw;
      pairing_.unpaired.push_back({package.span, error.what(), error.help()});
    }
  }

  const Project& project_;
  const Repo& current_;
  const SemverRequest& request_;
  std::map<std::pair<const Repo*, const ApiLanguage*>, std::vector<Package>> found_;
  Pairing pairing_;
};

}  // namespace

Pairing pair_packages(const Project& project, const Repo& current, const SemverRequest& request) {
  return Pairer(project, current, request).run();
}

}  // namespace seamlint::driver
