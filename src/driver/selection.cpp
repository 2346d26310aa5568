#include "driver/selection.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "adapters/catalog/catalog.h"
#include "adapters/git/history.h"
#include "adapters/tree/git_repository.h"
#include "base/text.h"
#include "driver/timings.h"

namespace seamlint::driver {
namespace {

/// What a lint's settings come to at one path.
struct Effective {
  bool is_on = true;
  std::optional<engine::Severity> severity;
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
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](auto& pattern) { return names_lint(pattern, id); });
}

bool is_named(std::string_view id, const std::vector<Written>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](auto& pattern) { return names_lint(pattern.text, id); });
}

/// `by_lint` holds the findings of each of `lints`. One that is superseded still supersedes others.
std::vector<Finding> root_causes(std::span<const ActiveLint> lints,
                                 std::vector<std::vector<engine::Finding>> by_lint, const Repo& current) {
  std::unordered_map<std::string, std::vector<const LintFile*>> causes;
  for (std::size_t i = 0; i < lints.size(); ++i) {
    if (lints[i].file->compiled().supersedes().empty()) continue;
    for (const engine::Finding& finding : by_lint[i]) {
      if (finding.item.empty()) continue;
      std::vector<const LintFile*>& known = causes[finding.item];
      if (known.empty() || known.back() != lints[i].file) known.push_back(lints[i].file);
    }
  }
  const auto is_superseded = [&](const engine::Finding& finding) {
    const auto found = causes.find(finding.item);
    return found != causes.end() && std::any_of(found->second.begin(), found->second.end(),
                                                [&](auto* cause) { return cause->supersedes(finding.lint); });
  };
  std::vector<Finding> kept;
  for (std::size_t i = 0; i < lints.size(); ++i) {
    if (lints[i].is_muted) continue;
    for (engine::Finding& finding : by_lint[i]) {
      if (!is_superseded(finding)) kept.push_back(finding_of(std::move(finding), current));
    }
  }
  return kept;
}

}  // namespace

std::optional<ActiveLint> activate(const LintFile& file, const LintChoice& choice, const Settings& settings) {
  const bool is_selected = choice.select.empty()
                               ? settings.select.empty() || is_named(file.id, settings.select)
                               : is_named(file.id, choice.select);
  if (!is_selected || is_named(file.id, choice.ignore)) return std::nullopt;

  // Whoever types a lint's full id wants to see it, whatever the settings say.
  const bool is_demanded =
      std::find(choice.select.begin(), choice.select.end(), file.id) != choice.select.end();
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
  return level;
}

std::vector<engine::Finding> ActiveLint::run(engine::Session& session) const {
  std::vector<const LintSetting*> variants = {nullptr};
  std::copy_if(
      settings.begin(), settings.end(), std::back_inserter(variants),
      [](const LintSetting* setting) { return !setting->paths.empty() && !setting->options.empty(); });

  std::vector<engine::Finding> kept;
  for (const LintSetting* variant : variants) {
    for (engine::Finding& finding : file->compiled().run(session, options_under(*this, variant))) {
      const Effective effective = effective_at(*this, finding.span.path());
      if (!effective.is_on || effective.path_options != variant) continue;
      finding.severity = effective.severity.value_or(finding.severity);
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
    if (file->is_for_semver() != (kind == LintKind::semver)) continue;
    if (auto lint = activate(*file, choice, project.settings())) lints.push_back(std::move(*lint));
  }
  if (lints.empty() && !choice.select.empty()) {
    throw Error(fmt::format("`--select {}` leaves this command no lint to run", join(choice.select, ",")),
                "`seamlint list` shows which lints are on, and the command that runs each");
  }
  return lints;
}

std::vector<Finding> run_lints(std::span<const ActiveLint> lints, const EntryPoints& roots,
                               const Repo& current) {
  engine::Session session(product_graph(), roots);
  std::vector<std::vector<engine::Finding>> by_lint(lints.size());
  std::vector<std::string> cut_short(lints.size());
  parallel_for(lints.size(), [&](std::size_t i) {
    const Stopwatch stopwatch(lints[i].file->id);
    const git::ShallowWatch watch;
    by_lint[i] = lints[i].run(session);
    if (watch.was_cut_short()) cut_short[i] = fmt::format("`{}`", lints[i].file->id);
  });
  std::erase(cut_short, "");
  if (!cut_short.empty()) {
    current.workspace().notice(
        {.message = "this shallow clone lacks history that is needed by " + join(cut_short, ", "),
         .help = std::string(shallow_clone_help)});
  }
  return root_causes(lints, std::move(by_lint), current);
}

void finish_report(Report& report, const Project& project) {
  sort_report(report);
  if (const GitRepository* git = project.workspace().git()) report.prefix = git->prefix();
  for (const Finding& finding : report.findings) {
    report.descriptions.try_emplace(finding.lint,
                                    project.library().find(finding.lint)->compiled().description());
  }
}

}  // namespace seamlint::driver
