#include "cli/driver/check.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "cli/driver/progress.h"
#include "cli/driver/run_lints.h"
#include "cli/driver/since.h"
#include "cli/driver/suppress/suppress.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

std::vector<ActiveLint> lints_for_check(const Project& project, const CheckRequest& request) {
  const Stopwatch stopwatch("loading lints");
  std::vector<ActiveLint> lints = select_lints(project, request.lints, LintKind::check);
  parallel_for(lints.size(), [&](std::size_t i) { lints[i].file->compiled(); });
  if (!request.since.empty()) return lints;

  std::erase_if(lints, [](const ActiveLint& lint) {
    return lint.file->compiled().starts_at("Diff") && !lint.file->compiled().starts_at("Repo");
  });
  if (lints.empty() && !request.lints.select.empty()) {
    throw Error("the selected lints compare two revisions", "pass `--since REV`");
  }
  return lints;
}

bool is_in_view(const Finding& finding, const Project& project) {
  if (finding.place.path.empty()) return true;
  return project.workspace().is_linted(finding.place.path) &&
         finding.touches([&](const Place& place) { return is_within(place.path, project.scope()); });
}

void add_tallies(Report& report, const Repo& current) {
  report.checked = current.workspace().checked(current);
  report.left_out = current.workspace().left_out(current);
  const auto files = current.files();
  const std::size_t excluded =
      std::count_if(files.begin(), files.end(), [](auto* file) { return !file->is_linted(); });
  if (excluded > 0) report.left_out.push_back({"excluded file", excluded});
  report.checked.insert(report.checked.begin(), {"file", files.size() - excluded});
}

/// A path with nothing to lint would otherwise pass in silence.
void notice_empty_scope(Report& report, const Project& project, const Repo& current) {
  if (!project.linted_files(current).empty()) return;
  report.notices.push_back({.place = {project.scope()},
                            .message = "there is no file to check",
                            .help = "what git ignores and what the settings exclude is left out"});
}

}  // namespace

Report check(const Project& project, const CheckRequest& request) {
  const bool is_whole = request.since.empty();
  if (request.lints.accepts && !is_whole) {
    throw Error("`--accept` records all findings, and `--since` leaves some out", "pass only one");
  }
  show_progress("checking");
  std::vector<ActiveLint> lints;
  const Repo* opened = nullptr;
  // In a small repository these two are most of the run, and neither needs the other.
  parallel_for(2, [&](std::size_t step) {
    if (step == 0) lints = lints_for_check(project, request);
    if (step == 1) opened = &request.tree.open(project);
  });
  const Repo& current = *opened;
  const Diff diff{is_whole ? nullptr : &project.open_baseline(request.since), &current};
  EntryPoints roots{.repos = {&current}};
  if (!is_whole) roots.diffs.push_back(&diff);

  Report report{.findings = run_lints(lints, roots, current)};
  for (const ActiveLint& lint : lints) report.lints_run.push_back(lint.file->id);
  report.notices = notices_of(current);
  notice_empty_scope(report, project, current);
  add_tallies(report, current);
  std::erase_if(report.findings, [&](const Finding& finding) { return !is_in_view(finding, project); });
  sort_report(report);

  Suppressions suppressions(project, current, report, [&](std::string_view where) {
    return !contains(where, " since ") && is_within(where, project.scope());
  });
  // Finding stale comments means reading every file, which a hook cannot afford and a revision cannot mend.
  suppressions.apply_comments(is_whole && request.tree.is_work_tree());
  if (request.lints.accepts) suppressions.accept([](const Finding&) { return true; });
  if (!is_whole) {
    for (const Finding& old : drop_preexisting(report.findings, project, lints, *diff.baseline, current)) {
      suppressions.spend_entry(old);
      ++report.preexisting;
    }
  }
  suppressions.apply_accepted(is_whole);

  for (Finding& finding : report.findings)
    finding.fails = finding.severity >= request.lints.threshold(project.settings());
  finish_report(report, project);
  return report;
}

}  // namespace seamlint::driver
