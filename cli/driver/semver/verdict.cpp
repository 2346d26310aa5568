#include "cli/driver/semver/verdict.h"

#include <algorithm>

#include "base/text.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

bool honours_deprecation(const ReleasePolicy& policy) {
  return policy.follows_calendar || policy.removes_after_deprecation;
}

/// Errors and notes raise the bump, and warnings do not. A break that is turned down to a note is allowed.
Bump bump_needed_by(const Finding& finding, const ReleasePolicy& policy) {
  if (finding.severity == Severity::warning) return Bump::patch;
  const Bump bump = finding.bump.value_or(Bump::patch);
  const bool is_allowed =
      finding.severity == Severity::note || (finding.was_deprecated && honours_deprecation(policy));
  return is_allowed ? std::min(bump, Bump::minor) : bump;
}

/// Whether it is a break that no version permits, as the baseline had not announced it.
bool lacks_deprecation(const Finding& finding, const ReleasePolicy& policy) {
  if (bump_needed_by(finding, policy) != Bump::major) return false;
  return honours_deprecation(policy) &&
         (finding.is_removal || (policy.follows_calendar && !policy.release_type));
}

/// Each of the three judges a finding on one count.
enum class Outcome { harmless, covered, fails };

Outcome source_outcome(const Finding& finding, Bump declared, const ReleasePolicy& policy) {
  if (lacks_deprecation(finding, policy)) return Outcome::fails;
  const Bump needed = bump_needed_by(finding, policy);
  if (finding.severity == Severity::note) {
    return needed > declared && policy.has_strict_additions == true ? Outcome::fails : Outcome::harmless;
  }
  if (finding.severity == Severity::warning) return Outcome::harmless;
  // An error that no bump would mend is a rule of the project's own, unless it is about the ABI.
  if (needed == Bump::patch) return finding.breaks_abi ? Outcome::harmless : Outcome::fails;
  return needed > declared ? Outcome::fails : Outcome::covered;
}

Outcome abi_outcome(const Finding& finding, Bump declared, const ReleasePolicy& policy) {
  if (!finding.breaks_abi || !(policy.gates_abi || policy.promises_abi)) return Outcome::harmless;
  const bool is_permitted = policy.promises_abi ? policy.abi_version_changed : declared == Bump::major;
  return is_permitted ? Outcome::covered : Outcome::fails;
}

Outcome warning_outcome(const Finding& finding, Bump declared, const ReleasePolicy& policy) {
  // A major release may change anything, so only there does a doubtful change pass.
  const bool counts = finding.severity == Severity::warning && policy.fail_on == Severity::warning;
  return counts && declared != Bump::major ? Outcome::fails : Outcome::harmless;
}

/// The step as it is declared, with the `needed` version where there is one.
std::string describe_step(const PackageVerdict& package, const std::optional<VersionStep>& step,
                          const ReleasePolicy& policy, bool is_enough) {
  const std::string needed = package.required_version.empty()
                                 ? fmt::format("a {} release", name_of(package.required_bump))
                                 : package.required_version;
  const std::string& declared = package.current_version;
  const std::optional<Version> current = real_version(declared);
  // Additions in a patch release, which pass.
  const std::string_view lead =
      package.required_bump == Bump::minor && !is_enough && !package.fails ? "strict semver " : "";
  if (policy.release_type)
    return fmt::format("{}needs {}, declared a {} release", lead, needed, name_of(*policy.release_type));
  if (!current)
    return fmt::format("{}needs {}, no version declared", is_enough ? "the next release " : "", needed);
  if (step && step->is_unchanged() && !step->is_within_release()) {
    return is_enough
               ? fmt::format("the next release needs {}, declared {} (unchanged)", needed, declared)
               : fmt::format("needs {}, declared {} (unchanged, so taken as the next non-breaking release)",
                             needed, declared);
  }
  std::string aside;
  if (*current < current->base()) {
    aside = fmt::format(" (on the way to {})", current->base().text());
  } else if (step && step->is_unchanged()) {
    aside = " (not released yet)";
  } else if (current->is_post() && needed == declared) {
    return fmt::format("{} is a post-release, and needs no new version", declared);
  }
  return fmt::format("{}needs {}, declared {}{}", lead, needed, declared, aside);
}

/// What failed a package, apart from its version.
struct Failures {
  std::size_t undeprecated = 0;
  /// Breaks that a higher version would cover.
  std::size_t uncovered = 0;
  bool abi = false;
};

std::string describe_need(const PackageVerdict& package, const std::optional<VersionStep>& step,
                          const ReleasePolicy& policy, const Failures& failures) {
  if (failures.undeprecated > 0) {
    return fmt::format("{} of what the baseline had not deprecated, which no {} permits",
                       plural(failures.undeprecated, policy.follows_calendar ? "break" : "removal"),
                       policy.follows_calendar ? "calendar version" : "version");
  }
  if (policy.follows_calendar && !policy.release_type) {
    return fmt::format("a calendar version, and no break of what was not deprecated{}",
                       package.fails && !failures.abi ? ", but a finding fails" : "");
  }
  const bool is_enough = package.required_bump <= package.declared_bump;
  std::string text = describe_step(package, step, policy, is_enough);
  if (!package.fails && !is_enough) text += "; a patch release may add to this API";
  if (package.fails && failures.uncovered == 0 && !failures.abi)
    text += "; the version is enough, but a finding fails";
  return text;
}

std::string describe_abi(const PackageVerdict& package, const ReleasePolicy& policy, bool fails) {
  if (!package.breaks_abi) return "";
  if (!*package.breaks_abi) return package.is_complete ? "; ABI kept" : "";
  if (!fails) return "; ABI broken";
  return policy.promises_abi ? "; ABI broken, and `SOVERSION` is unchanged"
                             : "; ABI broken, which needs a major release";
}

/// Sets how it is shown and whether it fails, and counts that.
void judge_finding(Finding& finding, Bump declared, const ReleasePolicy& policy, Failures& failures) {
  const Outcome source = source_outcome(finding, declared, policy);
  const Outcome abi = abi_outcome(finding, declared, policy);
  const bool is_too_large = bump_needed_by(finding, policy) > declared;
  if (lacks_deprecation(finding, policy)) {
    ++failures.undeprecated;
    finding.help = "mark it as deprecated in one release, and change it in a later one";
  }
  finding.is_addition =
      finding.severity == Severity::note && finding.bump == Bump::minor && !finding.breaks_abi;
  if (finding.breaks_abi) {
    const bool breaks_source = finding.severity == Severity::error && finding.bump == Bump::major;
    finding.severity = breaks_source || abi != Outcome::harmless ? Severity::error : Severity::warning;
  } else if (finding.is_addition && is_too_large && !policy.has_strict_additions) {
    finding.severity = Severity::warning;
  }
  const Outcome outcome = std::max({source, abi, warning_outcome(finding, declared, policy)});
  finding.fails = outcome == Outcome::fails;
  finding.is_covered = outcome == Outcome::covered && finding.severity == Severity::error;
  if (finding.fails && is_too_large) ++failures.uncovered;
  failures.abi = failures.abi || abi == Outcome::fails;
}

}  // namespace

void judge(PackageVerdict& package, std::span<Finding* const> findings, const ReleasePolicy& policy) {
  std::optional<VersionStep> step;
  if (const std::optional<Version> baseline = real_version(package.baseline_version))
    step.emplace(*baseline, real_version(package.current_version), policy.is_baseline_unreleased);
  const bool step_tells = step && !policy.follows_calendar;
  package.declared_bump = policy.release_type.value_or(step_tells ? step->permitted() : Bump::minor);
  if (policy.has_abi) package.breaks_abi = false;

  Failures failures;
  for (Finding* finding : findings) {
    package.required_bump = std::max(package.required_bump, bump_needed_by(*finding, policy));
    judge_finding(*finding, package.declared_bump, policy, failures);
    if (finding->breaks_abi) package.breaks_abi = true;
    package.fails = package.fails || finding->fails;
  }
  if (step_tells) package.required_version = step->required(package.required_bump).text();

  std::string need;
  if (step && step->goes_down() && !policy.release_type) {
    package.fails = true;
    need = fmt::format("the version goes down, from {} to {}", package.baseline_version,
                       package.current_version);
  } else {
    need = describe_need(package, step, policy, failures);
  }
  const std::string_view word = package.fails ? "failed" : package.is_complete ? "passed" : "incomplete";
  package.verdict = fmt::format("{}: {}{}{}", word, need, describe_abi(package, policy, failures.abi),
                                package.is_complete ? "" : "; part of the API could not be read");
}

}  // namespace seamlint::driver
