#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/driver/project.h"
#include "cli/driver/report.h"
#include "engine/exec/session.h"

namespace seamlint::driver {

/// What the flags that `check` and `semver` share say about lints.
struct LintChoice {
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::optional<Severity> fail_on;
  /// Whether to write the findings to the file of accepted ones.
  bool accepts = false;

  /// The lowest severity that fails the run.
  Severity threshold(const Settings& settings) const {
    return fail_on.value_or(settings.fail_on.value_or(Severity::error));
  }
  bool fails(const Finding& finding, const Settings& settings) const {
    return finding.severity >= threshold(settings) ||
           (settings.enforces(finding.lint) && finding.severity >= threshold(*settings.policy));
  }
};

/// A lint that will run, with the settings that bear on it.
struct ActiveLint {
  const LintFile* file = nullptr;
  /// From the weakest to the strongest.
  std::vector<const LintSetting*> settings;
  /// Set on a lint that is off, and runs only to supersede the findings of others.
  bool is_muted = false;
  bool is_enforced = false;
  /// For an enforced lint, the repository's own settings, which can only raise its severity.
  std::vector<const LintSetting*> raising;
  engine::Unproven unproven = engine::Unproven::dropped;

  /// Where no override for some paths applies.
  Severity severity() const;
  bool is_on_at(std::string_view path) const;
  engine::Variables options_at(std::string_view path) const;
  /// The findings that the settings keep, at the severity and under the options that they give each path.
  std::vector<engine::Finding> run(engine::Session& session) const;
};

/// Nothing if the flags or the settings turn the lint off.
std::optional<ActiveLint> activate(const LintFile& file, const LintChoice& choice, const Settings& settings);

enum class LintKind { check, semver };

/// The lints of one command that the flags and the settings leave on, by id. None is compiled for this.
/// Throws `Error` for a flag that names no lint, and if `--select` leaves nothing to run.
std::vector<ActiveLint> select_lints(const Project& project, const LintChoice& choice, LintKind kind);

}  // namespace seamlint::driver
