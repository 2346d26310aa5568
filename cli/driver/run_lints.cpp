#include "cli/driver/run_lints.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "adapters/catalog/catalog.h"
#include "adapters/core/tree/git_repository.h"
#include "adapters/sources/git/shallow_watch.h"
#include "base/text.h"
#include "cli/driver/fix/fix_writer.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

/// Adds those of `fallbacks` on whose line there is no error or warning yet.
void add_on_free_lines(std::vector<Finding>& findings, std::vector<Finding> fallbacks) {
  if (fallbacks.empty()) return;
  std::set<std::pair<std::string, std::uint32_t>> taken;
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::note) taken.emplace(finding.place.path, finding.place.line);
  }
  for (Finding& finding : fallbacks) {
    if (!taken.contains({finding.place.path, finding.place.line})) findings.push_back(std::move(finding));
  }
}

/// `by_lint` holds the findings of each of `lints`. One that is superseded still supersedes others.
std::vector<Finding> root_causes(std::span<const ActiveLint> lints,
                                 std::vector<std::vector<engine::Finding>> by_lint, const Repo& current) {
  std::unordered_map<std::string, std::vector<const ActiveLint*>> causes;
  for (std::size_t i = 0; i < lints.size(); ++i) {
    if (lints[i].file->compiled().supersedes().empty()) continue;
    for (const engine::Finding& finding : by_lint[i]) {
      if (finding.item.empty() || finding.is_unproven) continue;
      std::vector<const ActiveLint*>& known = causes[finding.item];
      if (known.empty() || known.back() != &lints[i]) known.push_back(&lints[i]);
    }
  }
  // An enforced lint gives way only to another, since a repository can hide any other cause.
  const auto is_superseded = [&](const engine::Finding& finding, bool is_enforced) {
    const auto found = causes.find(finding.item);
    return found != causes.end() && std::ranges::any_of(found->second, [&](auto* cause) {
             return (cause->is_enforced || !is_enforced) && cause->file->supersedes(finding.lint);
           });
  };
  std::vector<Finding> kept;
  std::vector<Finding> fallbacks;
  FixWriter writer(current);
  for (std::size_t i = 0; i < lints.size(); ++i) {
    if (lints[i].is_muted) continue;
    std::vector<Finding>& list =
        lints[i].file->compiled().is_fallback() && !lints[i].is_enforced ? fallbacks : kept;
    for (engine::Finding& finding : by_lint[i]) {
      if (is_superseded(finding, lints[i].is_enforced)) continue;
      std::vector<Fix> fixes = current.origin().empty() ? writer.write(finding.fixes) : std::vector<Fix>();
      list.emplace_back(finding_of(std::move(finding), current)).fixes = std::move(fixes);
    }
  }
  add_on_free_lines(kept, std::move(fallbacks));
  return kept;
}

LintResult run_lint(const ActiveLint& lint, engine::Session& session) {
  const Stopwatch stopwatch(lint.file->id);
  const git::ShallowWatch watch;
  return {.findings = lint.run(session), .was_cut_short = watch.was_cut_short()};
}

LintResult kept_or_run(const ActiveLint& lint, const EntryPoints& roots, const KeptLints& kept) {
  const LintResult& result = kept.by_id.get(lint.file->id, [&] {
    if (kept.is_outdated && kept.is_outdated()) throw Outdated();
    auto session = std::make_unique<engine::Session>(product_graph(), roots);
    LintResult made = run_lint(lint, *session);
    made.session = std::move(session);
    return made;
  });
  return {result.findings, result.was_cut_short};
}

/// Whoever has switched a lint off should learn why it reports all the same.
void notice_overruled_settings(Report& report, const Settings& settings) {
  if (settings.enforce.empty()) return;
  const auto notice = [&](const Written& pattern, const Finding& finding) {
    if (!names_lint(pattern.text, finding.lint)) return;
    const auto is_its_file = [&](const auto& source) { return source.get() == pattern.span.source; };
    if (std::ranges::any_of(settings.policy->sources, is_its_file)) return;
    const auto [line, column] = pattern.span.start();
    report.notices.push_back({{std::string(pattern.span.path()), "", line, column, line, column},
                              fmt::format("the policy enforces `{}`, so this does not apply", finding.lint)});
  };
  for (const Finding& finding : report.findings) {
    if (finding.is_unproven || !settings.enforces(finding.lint)) continue;
    for (const Written& pattern : settings.ignore) notice(pattern, finding);
    for (const LintSetting& setting : settings.lints) {
      const bool weakens = setting.is_on == false || !setting.options.empty() ||
                           setting.severity.value_or(finding.severity) < finding.severity;
      if (weakens && setting.applies_to(finding.place.path)) notice(setting.pattern, finding);
    }
  }
}

}  // namespace

std::vector<Finding> run_lints(std::span<const ActiveLint> lints, const EntryPoints& roots,
                               const Repo& current, const KeptLints* kept) {
  engine::Session session(product_graph(), roots);
  std::vector<std::vector<engine::Finding>> by_lint(lints.size());
  std::vector<std::string> cut_short(lints.size());
  parallel_for(lints.size(), [&](std::size_t i) {
    LintResult result = kept != nullptr ? kept_or_run(lints[i], roots, *kept) : run_lint(lints[i], session);
    by_lint[i] = std::move(result.findings);
    if (result.was_cut_short) cut_short[i] = fmt::format("`{}`", lints[i].file->id);
  });
  std::erase(cut_short, "");
  if (!cut_short.empty()) {
    current.workspace().notice(
        {.message = "this shallow clone lacks history that is needed by " + join(cut_short, ", "),
         .help = std::string(shallow_clone_help)});
  }
  return root_causes(lints, std::move(by_lint), current);
}

void finish_report(Report& report, const Project& project, const LintChoice& choice) {
  report.broken_lints = project.library().problems();
  for (const Error& problem : report.broken_lints)
    report.notices.emplace_back(remark_of(problem)).message.insert(0, "a lint did not run: ");
  for (const LintFile* lint : project.library().replacing_built_in()) {
    report.notices.push_back({{lint->file->source().path()},
                              fmt::format("this lint runs in place of the built-in `{}`", lint->id),
                              "give it another name to run both"});
  }
  notice_overruled_settings(report, project.settings());
  sort_report(report);
  if (const GitRepository* git = project.workspace().git()) report.prefix = git->prefix();
  for (const std::string& part : {report.prefix, project.scope()}) {
    if (!part.empty()) report.narrowed_by.push_back(part);
  }
  if (!choice.select.empty()) report.narrowed_by.push_back("select=" + join(choice.select, ","));
  if (!choice.ignore.empty()) report.narrowed_by.push_back("ignore=" + join(choice.ignore, ","));
  for (const Finding& finding : report.findings) {
    report.descriptions.try_emplace(finding.lint,
                                    project.library().find(finding.lint)->compiled().description());
  }
}

}  // namespace seamlint::driver
