#include "cli/driver/semver/semver.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/progress.h"
#include "cli/driver/run_lints.h"
#include "cli/driver/semver/compare.h"
#include "cli/driver/semver/verdict.h"
#include "cli/driver/semver/version_rule.h"
#include "cli/driver/suppress/suppress.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

Pairing require_pairs(const Project& project, const Repo& current, const SemverRequest& request) {
  const Stopwatch stopwatch("finding packages and baselines");
  Pairing pairing = pair_packages(project, current, request);
  if (!pairing.comparisons.empty()) return pairing;
  if (!pairing.unpaired.empty()) {
    throw Error("nothing was compared: " + pairing.unpaired[0].message, pairing.unpaired[0].help);
  }
  if (pairing.left_out > 0) {
    throw Error("nothing was compared: every package is private or excluded", "name one with `--package`");
  }
  // A manifest that does not parse is the likeliest cause.
  for (const Diagnostic& notice : project.workspace().notices()) {
    if (notice.span)
      throw Error(Diagnostic{notice.span, "no package was found: " + notice.message, notice.help});
  }
  throw Error("nothing was compared: no Python, Rust, C or C++ package was found",
              "run it in a folder with `pyproject.toml`, `setup.py`, `Cargo.toml` or public headers");
}

std::vector<ActiveLint> lints_for(const Project& project, const Pairing& pairing, const LintChoice& choice) {
  std::vector<ActiveLint> lints = select_lints(project, choice, LintKind::semver);
  std::erase_if(lints, [&](const ActiveLint& lint) {
    return std::ranges::none_of(
        pairing.comparisons, [&](const Comparison& comparison) { return suits(lint, *comparison.language); });
  });
  if (lints.empty()) {
    throw Error("nothing was compared: no lint for these packages is on",
                "see `select` and `ignore`, as flags and in the settings");
  }
  return lints;
}

/// Adds a package with its findings, as yet unjudged.
void add_package(Report& report, const Comparison& comparison, ApiChanges& changes, const Repo& current) {
  const PackagePair& pair = *comparison.pair;
  report.packages.push_back({
      .name = pair.current.name,
      .language = pair.current.language,
      .baseline = pair.baseline.repo->origin(),
      .baseline_reason = comparison.baseline_reason,
      .baseline_version = changes.baseline_version.value_or(pair.baseline.version.value_or("")),
      .current_version = changes.current_version.value_or(pair.current.version.value_or("")),
      .place = place_of(pair.current.span, current),
      .is_complete = changes.unread.empty(),
      .summary = changes.summary,
  });
  for (Finding& finding : changes.findings) {
    finding.package = report.packages.size() - 1;
    report.findings.push_back(std::move(finding));
  }
  add_all(report.notices, changes.unread);
}

bool follows_calendar(const PackageSettings& settings, const SemverRequest& request,
                      const PackageVerdict& package) {
  if (!settings.scheme.empty()) return settings.scheme == "calver";
  const std::optional<Version> baseline = real_version(package.baseline_version);
  return baseline && is_calendar(*baseline) && !request.release_type;
}

ReleasePolicy policy_for(const Project& project, const SemverRequest& request, const Comparison& comparison,
                         const ApiChanges& changes, const PackageVerdict& package) {
  const PackageSettings& settings = comparison.settings;
  return {
      .release_type = request.release_type,
      .fail_on = request.lints.threshold(project.settings()),
      .has_strict_additions = settings.strict_additions,
      .follows_calendar = follows_calendar(settings, request, package),
      .removes_after_deprecation = settings.removals == "after-deprecation",
      .is_baseline_unreleased = comparison.is_baseline_unreleased,
      .has_abi = changes.has_abi,
      .gates_abi = settings.gates_abi.value_or(false),
      .promises_abi = changes.promises_abi && settings.gates_abi.value_or(true),
      .abi_version_changed = changes.abi_version_changed,
  };
}

void judge_all(Report& report, const std::vector<ReleasePolicy>& policies) {
  std::vector<std::vector<Finding*>> by_package(policies.size());
  for (Finding& finding : report.findings) by_package[*finding.package].push_back(&finding);
  for (std::size_t i = 0; i < policies.size(); ++i) judge(report.packages[i], by_package[i], policies[i]);
}

void suppress(Report& report, const Project& project, const Repo& current, const SemverRequest& request,
              const std::vector<ReleasePolicy>& policies) {
  Suppressions suppressions(project, current, report, [&](const AcceptedEntry& entry) {
    return std::ranges::any_of(report.packages, [&](const PackageVerdict& package) {
      return package.is_complete && entry.where.starts_with(accepted_prefix(package));
    });
  });
  // A comment that hides nothing may be about a package that the flags leave out.
  const bool has_seen_all =
      request.packages.empty() && request.excluded_packages.empty() && report.is_complete();
  report.ignored =
      suppressions.apply_comments(has_seen_all && request.tree.is_work_tree() && request.archive.empty())
          .size();
  if (request.lints.accepts) {
    Report trial = report;
    judge_all(trial, policies);
    suppressions.accept(
        [&](const Finding& finding) { return trial.findings[&finding - report.findings.data()].fails; });
  }
  report.accepted = suppressions.apply_accepted(true).size();
}

}  // namespace

Report semver(const Project& project, const SemverRequest& request) {
  show_progress("finding packages");
  const Repo& current = request.archive.empty() ? request.tree.open(project.workspace())
                                                : project.workspace().outside(request.archive);
  const Pairing& pairing = project.keep(require_pairs(project, current, request));
  const std::vector<ActiveLint> lints = lints_for(project, pairing, request.lints);
  AllChanges changes = compare_apis(project, pairing.comparisons, lints, current);

  Report report{.is_semver = true, .notices = changes.notices};
  for (const ActiveLint& lint : lints) report.lints_run.push_back(lint.file->id);
  std::vector<ReleasePolicy> policies;
  for (std::size_t i = 0; i < pairing.comparisons.size(); ++i) {
    add_package(report, pairing.comparisons[i], changes.packages[i], current);
    policies.push_back(
        policy_for(project, request, pairing.comparisons[i], changes.packages[i], report.packages[i]));
  }
  for (const Diagnostic& reason : pairing.unpaired) report.notices.push_back(remark_of(reason, current));
  report.checked = {{"package", pairing.comparisons.size()}};
  if (pairing.left_out > 0) report.left_out.push_back({"private or excluded package", pairing.left_out});
  if (!pairing.unpaired.empty()) report.left_out.push_back({"unreleased package", pairing.unpaired.size()});

  sort_report(report);
  suppress(report, project, current, request, policies);
  judge_all(report, policies);
  finish_report(report, project, request.lints);
  for (const std::string& name : request.packages) report.narrowed_by.push_back("package=" + name);
  return report;
}

}  // namespace seamlint::driver
