#include "cli/driver/semver/pairing.h"

#include <algorithm>
#include <map>

#include "adapters/catalog/catalog.h"
#include "adapters/sources/manifest/manifest.h"
#include "adapters/sources/releases/tag_name.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/semver/release_tag.h"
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
    if (is_new) entry->second = language.find_packages(repo);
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

  /// Throws `Error` if the package has none.
  const Repo& baseline_tree(Package& package) {
    if (pairing_.baseline != nullptr) return *pairing_.baseline;
    if (request_.baseline == published_baseline) {
      const auto& fetch = language_of(package).fetch_published;
      if (fetch) return fetch(package, request_.published_version);
      throw Error(fmt::format("`{}` has no package index to fetch a release from", package.name),
                  "pass a tag, folder or archive as `--baseline`");
    }
    // An archive has no history and no folder, so the work tree that it was built from stands in.
    const bool is_built = !request_.archive.empty();
    const Repo& sources = is_built ? project_.workspace().work_tree() : current_;
    const Package* source = is_built ? counterpart(package, sources) : &package;
    const ReleaseChoice choice = choose_release(sources, source != nullptr ? *source : package,
                                                is_built ? real_version(package.version) : std::nullopt);
    package = with_version(package, choice.own_version);
    return *choice.baseline;
  }

  Package baseline_of(Package& package) {
    if (!request_.options.api.baseline_rustdoc.empty() && pairing_.baseline == nullptr) {
      const Repo& stand_in =
          project_.workspace().adopt(memory_tree({}), request_.options.api.baseline_rustdoc.filename());
      return {.repo = &stand_in, .language = package.language, .name = package.name};
    }
    const Repo& tree = baseline_tree(package);
    if (const Package* old = counterpart(package, tree))
      return with_version(*old, version_in_name(tree.origin()));
    throw Error(fmt::format("`{}` is not in the baseline {}", package.name, tree.origin()));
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
    Package package = with_version(found, version_in_name(current_.origin()));
    try {
      Package baseline = baseline_of(package);
      PackageSettings settings = settings_for(package);
      std::unique_ptr<const PackagePair> pair(new PackagePair{std::move(baseline), package, settings.api});
      pairing_.comparisons.push_back({&language_of(package), std::move(pair), std::move(settings)});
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

bool is_archive_name(std::string_view name) {
  return is_one_of(extension(name), {".whl", ".crate", ".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2", ".zst"});
}

Pairing pair_packages(const Project& project, const Repo& current, const SemverRequest& request) {
  return Pairer(project, current, request).run();
}

}  // namespace seamlint::driver
