#include "cli/driver/semver/compare.h"

#include <algorithm>

#include "base/text.h"
#include "cli/driver/progress.h"
#include "cli/driver/result_cache.h"
#include "cli/driver/run_lints.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

/// A package's own word on a lint, from its manifest. A note is what other tools call "allow".
void apply_overrides(std::vector<Finding>& findings, const std::vector<LintOverride>& overrides) {
  for (const LintOverride& entry : overrides) {
    for (Finding& finding : findings) {
      if (finding.lint != entry.lint) continue;
      finding.severity = entry.severity.value_or(finding.severity);
      if (entry.bump) finding.bump = entry.bump;
    }
  }
}

/// Adds to a break what the baseline said of its item.
void recall_item(Finding& finding, const Comparison& comparison) {
  const std::string& origin = comparison.pair->baseline.repo->origin();
  const bool is_in_baseline = finding.place.origin == origin;
  std::uint32_t line = is_in_baseline ? finding.place.line : 0;
  for (const Remark& other : finding.related) {
    if (line == 0 && other.place.origin == origin) line = other.place.line;
  }
  FormerItem former = comparison.language->former_item(*comparison.pair, finding.item, line);
  const auto is_named = [&](const std::string& name) {
    return contains(finding.message, fmt::format("`{}`", name));
  };
  finding.is_removal = former.is_removed && is_in_baseline;
  finding.was_deprecated =
      former.was_deprecated || std::ranges::any_of(former.deprecated_parameters, is_named);
  if (former.home != finding.item) finding.home = std::move(former.home);
}

/// Turning off the lint for a root cause must not bring its symptoms back under other names.
std::vector<ActiveLint> lints_to_run(const Project& project, std::span<const ActiveLint> active,
                                     const ApiLanguage& language) {
  std::vector<ActiveLint> lints;
  auto next = active.begin();
  for (const LintFile* file : project.library().lints()) {
    if (next != active.end() && next->file == file) {
      if (suits(*next, language)) lints.push_back(*next);
      ++next;
    } else if (file->api_language() == language.name && !file->compiled().supersedes().empty()) {
      lints.push_back({.file = file, .is_muted = true});
    }
  }
  return lints;
}

ApiChanges compare_api(const Comparison& comparison, std::span<const ActiveLint> lints, const Repo& current) {
  const PackagePair& pair = *comparison.pair;
  show_progress(fmt::format("comparing {} with {}", pair.current.name, pair.baseline.repo->origin()));

  ApiStatus status;
  // The lints compile while the APIs load.
  parallel_for(lints.size() + 1, [&](std::size_t i) {
    if (i > 0) return static_cast<void>(lints[i - 1].file->compiled());
    const Stopwatch stopwatch("loading the APIs of " + pair.current.name);
    status = comparison.language->load(pair);
  });

  const Diff diff{pair.baseline.repo, &current, {&pair}};
  ApiChanges changes{.findings = run_lints(lints, {{&current}, {&diff}}, current),
                     .summary = status.summary,
                     .baseline_version = status.baseline_version,
                     .current_version = status.current_version,
                     .has_abi = status.has_abi,
                     .promises_abi = status.promises_abi,
                     .abi_version_changed = status.abi_version_changed};
  for (const Diagnostic& problem : status.unread) changes.unread.push_back(remark_of(problem, current));
  apply_overrides(changes.findings, status.overrides);
  for (Finding& finding : changes.findings) {
    if (finding.bump == Bump::major) recall_item(finding, comparison);
  }
  return changes;
}

/// One package that cannot be loaded does not keep the others from being reported.
ApiChanges compare_or_explain(const Comparison& comparison, std::span<const ActiveLint> lints,
                              const Repo& current) {
  try {
    return compare_api(comparison, lints, current);
  } catch (const Error& error) {
    const Package& package = comparison.pair->current;
    const std::string message = fmt::format("`{}` could not be compared: {}", package.name, error.what());
    return {.unread = {remark_of({package.span, message, error.help()}, current)}};
  }
}

/// Nothing if some language cannot name all that its comparison depends on.
std::optional<CachedResult> cache_entry(const Project& project, std::span<const Comparison> comparisons,
                                        std::span<const ActiveLint> lints) {
  if (!project.workspace().cache_directory()) return std::nullopt;
  const Stopwatch stopwatch("identifying the input");
  CachedResult entry(project, "semver", lints);
  for (const Comparison& comparison : comparisons) {
    const PackagePair& pair = *comparison.pair;
    const ApiOptions& api = pair.options;
    if (!comparison.language->outside_inputs || !api.baseline_rustdoc.empty() ||
        !api.current_rustdoc.empty()) {
      return std::nullopt;
    }
    for (const Package* package : {&pair.baseline, &pair.current}) {
      entry.depends_on(*package->repo);
      entry.depends_on(
          encode(std::tie(package->language, package->name, package->directory, package->version)));
    }
    entry.depends_on(encode(std::tie(api.exclude, api.include_directories, api.defines, api.headers,
                                     api.features, api.baseline_features, api.current_features, api.target)));
    entry.depends_on(comparison.language->outside_inputs(pair));
  }
  return entry;
}

}  // namespace

bool suits(const ActiveLint& lint, const ApiLanguage& language) {
  const std::string_view own = lint.file->api_language();
  return own.empty() || own == language.name;
}

AllChanges compare_apis(const Project& project, std::span<const Comparison> comparisons,
                        std::span<const ActiveLint> lints, const Repo& current) {
  const std::optional<CachedResult> entry = cache_entry(project, comparisons, lints);
  if (auto cached = entry ? entry->load<AllChanges>() : std::nullopt) return std::move(*cached);

  AllChanges all;
  for (const Comparison& comparison : comparisons) {
    const std::vector<ActiveLint> own = lints_to_run(project, lints, *comparison.language);
    all.packages.push_back(
        (comparisons.size() == 1 ? compare_api : compare_or_explain)(comparison, own, current));
  }
  all.notices = notices_of(current);
  // What could not be read this time may be readable the next.
  const bool is_complete = std::ranges::all_of(all.packages, [](auto& one) { return one.unread.empty(); });
  if (entry && is_complete) entry->store(all);
  return all;
}

}  // namespace seamlint::driver
