#include "cli/driver/selection.h"

#include <algorithm>
#include <iterator>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

/// What a lint's settings come to at one path.
struct Effective {
  bool is_on = true;
  std::optional<engine::Severity> severity;
  std::optional<engine::Severity> raised;
  /// The strongest setting for some paths that has options, if one applies.
  const LintSetting* path_options = nullptr;
};

Effective effective_at(const ActiveLint& lint, std::string_view path) {
  Effective effective;
  for (const LintSetting* setting : lint.settings) {
    if (!setting->applies_to(path)) continue;
    effective.is_on = setting->is_on.value_or(effective.is_on);
    if (setting->severity) effective.severity = setting->severity;
    if (!setting->paths.empty() && !setting->options.empty()) effective.path_options = setting;
  }
  for (const LintSetting* setting : lint.raising) {
    if (setting->applies_to(path) && setting->severity > effective.raised)
      effective.raised = setting->severity;
  }
  return effective;
}

engine::Variables options_under(const ActiveLint& lint, const LintSetting* path_options) {
  engine::Variables options;
  for (const LintSetting* setting : lint.settings) {
    if (!setting->paths.empty() && setting != path_options) continue;
    for (const auto& [name, value] : setting->options) options[name] = value;
  }
  return options;
}

bool is_on_somewhere(const ActiveLint& lint) {
  bool is_on = true;
  for (const LintSetting* setting : lint.settings) {
    if (setting->is_on) is_on = *setting->is_on || (is_on && !setting->paths.empty());
  }
  return is_on;
}

bool is_named(std::string_view id, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](auto& pattern) { return names_lint(pattern, id); });
}

bool is_named(std::string_view id, const std::vector<Written>& patterns) {
  return std::ranges::any_of(patterns, [&](auto& pattern) { return names_lint(pattern.text, id); });
}

/// What the policy enforces is on, whatever its own `select` says.
std::optional<ActiveLint> activate_enforced(const LintFile& file, const LintChoice& choice,
                                            const Settings& settings) {
  if (!choice.select.empty() && !is_named(file.id, choice.select)) return std::nullopt;
  if (is_named(file.id, choice.ignore) || is_named(file.id, settings.policy->ignore)) return std::nullopt;
  ActiveLint lint{.file = &file, .is_enforced = true};
  for (std::size_t i = 0; i < settings.lints.size(); ++i) {
    if (!names_lint(settings.lints[i].pattern.text, file.id)) continue;
    (i < settings.policy->lints.size() ? lint.settings : lint.raising).push_back(&settings.lints[i]);
  }
  return is_on_somewhere(lint) ? std::optional(lint) : std::nullopt;
}

}  // namespace

std::optional<ActiveLint> activate(const LintFile& file, const LintChoice& choice, const Settings& settings) {
  if (settings.enforces(file.id)) return activate_enforced(file, choice, settings);
  const bool is_selected = choice.select.empty()
                               ? settings.select.empty() || is_named(file.id, settings.select)
                               : is_named(file.id, choice.select);
  if (!is_selected || is_named(file.id, choice.ignore)) return std::nullopt;

  // Whoever types a lint's full id wants to see it, whatever the settings say.
  const bool is_demanded = has_item(choice.select, file.id);
  if (!is_demanded && is_named(file.id, settings.ignore)) return std::nullopt;
  ActiveLint lint{&file};
  for (const LintSetting& setting : settings.lints) {
    const bool is_overruled = is_demanded && setting.paths.empty() && setting.is_on == false;
    if (!is_overruled && names_lint(setting.pattern.text, file.id)) lint.settings.push_back(&setting);
  }
  return is_on_somewhere(lint) ? std::optional(lint) : std::nullopt;
}

Severity ActiveLint::severity() const {
  Severity level = file->compiled().severity();
  for (const LintSetting* setting : settings) {
    if (setting->paths.empty()) level = setting->severity.value_or(level);
  }
  for (const LintSetting* setting : raising) {
    if (setting->paths.empty()) level = std::max(level, setting->severity.value_or(level));
  }
  return level;
}

bool ActiveLint::is_on_at(std::string_view path) const { return effective_at(*this, path).is_on; }

engine::Variables ActiveLint::options_at(std::string_view path) const {
  return options_under(*this, effective_at(*this, path).path_options);
}

std::vector<engine::Finding> ActiveLint::run(engine::Session& session) const {
  std::vector<const LintSetting*> variants = {nullptr};
  std::copy_if(
      settings.begin(), settings.end(), std::back_inserter(variants),
      [](const LintSetting* setting) { return !setting->paths.empty() && !setting->options.empty(); });

  std::vector<engine::Finding> kept;
  for (const LintSetting* variant : variants) {
    for (engine::Finding& finding : file->compiled().run(session, options_under(*this, variant), unproven)) {
      const Effective effective = effective_at(*this, finding.span.path());
      if (!effective.is_on || effective.path_options != variant) continue;
      if (!finding.is_unproven) {
        finding.severity = std::max(effective.severity.value_or(finding.severity),
                                    effective.raised.value_or(Severity::note));
      }
      kept.push_back(std::move(finding));
    }
  }
  return kept;
}

std::vector<ActiveLint> select_lints(const Project& project, const LintChoice& choice, LintKind kind) {
  for (const std::string& pattern : choice.select) project.library().require(pattern);
  for (const std::string& pattern : choice.ignore) project.library().require(pattern);

  std::vector<ActiveLint> lints;
  for (const LintFile* file : project.library().lints()) {
    if (file->is_broken || file->is_for_semver() != (kind == LintKind::semver)) continue;
    if (auto lint = activate(*file, choice, project.settings())) lints.push_back(std::move(*lint));
  }
  if (lints.empty() && !project.library().problems().empty())
    throw Error(project.library().problems().front());
  if (lints.empty() && !choice.select.empty()) {
    throw Error(fmt::format("`--select {}` leaves this command no lint to run", join(choice.select, ",")),
                "`seamlint list` shows which lints are on, and the command that runs each");
  }
  return lints;
}

}  // namespace seamlint::driver
