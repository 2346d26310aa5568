#include "cli/driver/semver/verdict.h"

#include <algorithm>

#include "base/text.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

/// Errors and notes raise the bump, and warnings do not. A break that is turned down to a note is allowed.
Bump bump_needed_by(const Finding& finding) {
  if (finding.severity == Severity::warning) return Bump::patch;
  const Bump bump = finding.bump.value_or(Bump::patch);
  return finding.severity == Severity::note ? std::min(bump, Bump::minor) : bump;
}

/// Each of the three judges a finding on one count.
enum class Outcome { harmless, covered, fails };

Outcome source_outcome(const Finding& finding, Bump declared, const ReleasePolicy& policy) {
  const Bump needed = bump_needed_by(finding);
  if (finding.severity == Severity::note) {
    return needed > declared && policy.has_strict_additions ? Outcome::fails : Outcome::harmless;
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

std::string describe_need(const PackageVerdict& package, const ReleasePolicy& policy) {
  const std::string needed = package.required_version.empty()
                                 ? fmt::format("a {} release", name_of(package.required_bump))
                                 : package.required_version;
  if (policy.release_type)
    return fmt::format("needs {}, declared a {} release", needed, name_of(*policy.release_type));
  if (!real_version(package.current_version)) return fmt::format("needs {}, no version declared", needed);
  const bool is_unchanged = package.current_version == package.baseline_version;
  return fmt::format("needs {}, declared {}{}", needed, package.current_version,
                     is_unchanged ? " (unchanged, so taken as the next non-breaking release)" : "");
}

std::string describe_abi(const PackageVerdict& package, const ReleasePolicy& policy, bool fails) {
  if (!package.breaks_abi) return "";
  if (!*package.breaks_abi) return package.is_complete ? "; ABI kept" : "";
  if (!fails) return "; ABI broken";
  return policy.promises_abi ? "; ABI broken, and `SOVERSION` is unchanged"
                             : "; ABI broken, which needs a major release";
}

}  // namespace

void judge(PackageVerdict& package, std::span<Finding* const> findings, const ReleasePolicy& policy) {
  const std::optional<Version> baseline = real_version(package.baseline_version);
  const std::optional<Version> current = real_version(package.current_version);
  const Bump declared =
      policy.release_type.value_or(baseline && current ? permitted_bump(*baseline, *current) : Bump::minor);
  package.declared_bump = declared;
  if (policy.has_abi) package.breaks_abi = false;

  bool fails_abi = false;
  for (Finding* finding : findings) {
    package.required_bump = std::max(package.required_bump, bump_needed_by(*finding));
    const Outcome abi = abi_outcome(*finding, declared, policy);
    Outcome outcome = std::max(source_outcome(*finding, declared, policy), abi);
    if (finding->breaks_abi) {
      package.breaks_abi = true;
      const bool breaks_source = bump_needed_by(*finding) == Bump::major;
      finding->severity = breaks_source || abi != Outcome::harmless ? Severity::error : Severity::warning;
    }
    outcome = std::max(outcome, warning_outcome(*finding, declared, policy));
    finding->fails = outcome == Outcome::fails;
    finding->is_covered = outcome == Outcome::covered && finding->severity == Severity::error;
    package.fails = package.fails || finding->fails;
    fails_abi = fails_abi || abi == Outcome::fails;
  }

  if (baseline) package.required_version = next_version(*baseline, package.required_bump).text();
  package.verdict = fmt::format("{}: {}{}",
                                package.fails         ? "failed"
                                : package.is_complete ? "passed"
                                                      : "incomplete",
                                describe_need(package, policy), describe_abi(package, policy, fails_abi));
  const bool is_enough = package.required_bump <= declared;
  if (!package.fails && !is_enough) package.verdict += "; a patch release may add to this API";
  if (package.fails && is_enough && !fails_abi)
    package.verdict += "; the version is enough, but a finding fails";
  if (!package.is_complete) package.verdict += "; part of the API could not be read";
}

}  // namespace seamlint::driver
