#include "cli/driver/check.h"

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/hidden.h"
#include "cli/driver/progress.h"
#include "cli/driver/purview.h"
#include "cli/driver/run_lints.h"
#include "cli/driver/since.h"
#include "cli/driver/suppress/comments.h"
#include "cli/driver/suppress/suppress.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

std::vector<ActiveLint> lints_for_check(const Project& project, const CheckRequest& request) {
  const Stopwatch stopwatch("loading lints");
  std::vector<ActiveLint> lints = select_lints(project, request.lints, LintKind::check);
  if (lints.empty()) {
    throw Error("no lint is on, so nothing would be checked",
                "see `select` and `ignore`, as flags and in the settings");
  }
  parallel_for(lints.size(), [&](std::size_t i) { lints[i].file->compiled(); });
  for (ActiveLint& lint : lints) {
    // A hook has no use for a count of the whole repository's doubts.
    if (request.since.empty()) lint.unproven = engine::Unproven::kept;
    if (request.lists_unproven) lint.unproven = engine::Unproven::explained;
  }
  if (!request.since.empty()) return lints;

  std::erase_if(lints, [](const ActiveLint& lint) {
    return lint.file->compiled().starts_at("Diff") && !lint.file->compiled().starts_at("Repo");
  });
  if (lints.empty()) {
    throw Error("the selected lints compare two revisions", "pass `--since REV`");
  }
  return lints;
}

bool is_in_scope(const Finding& finding, const Project& project) {
  return finding.place.path.empty() ||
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

/// One run over a project, with what became of each finding.
class CheckRun {
 public:
  CheckRun(const Project& project, const CheckRequest& request) : project_(project), request_(request) {
    // In a small repository these two are most of the run, and neither needs the other.
    parallel_for(2, [&](std::size_t step) {
      if (step == 0) lints_ = lints_for_check(project, request);
      if (step == 1) diff_.current = &request.tree.open(project.workspace());
    });
    if (!request.since.empty()) diff_.baseline = &open_starting_point(project, request.since, current());
    run();
    suppress();
    for (Finding& finding : report_.findings)
      finding.fails = request.lints.fails(finding, project.settings());
  }

  /// A change must not quietly switch off the gate that judges it.
  void notice_what_the_change_hides() {
    if (diff_.baseline == nullptr) return;
    for (const Finding& finding : hidden_by_new_comments(ignored_, preexisting_, project_, lints_, diff_))
      notice_hidden(finding, "has an ignore comment that hides");
    try {
      const std::unique_ptr<const Project> before = as_steered_by(project_, *diff_.baseline);
      if (before != nullptr) notice_hidden_among(CheckRun(*before, request_).report_.findings);
    } catch (const Error& error) {
      report_.notices.push_back(
          {.message = fmt::format(
               "what this change's settings hide is not listed, since those of the baseline fail: {}",
               error.what())});
    }
  }

  Report finish() {
    const auto is_inside = [&](const Finding& finding) { return is_in_scope(finding, project_); };
    report_.ignored = std::ranges::count_if(ignored_, is_inside);
    report_.accepted = std::ranges::count_if(accepted_, is_inside);
    report_.preexisting = std::ranges::count_if(preexisting_, is_inside);
    report_.outside = std::erase_if(report_.findings, std::not_fn(is_inside));
    std::erase_if(unproven_, std::not_fn(is_inside));
    if (request_.lists_unproven) {
      add_all(report_.findings, unproven_);
    } else {
      report_.unproven = unproven_.size();
    }
    finish_report(report_, project_, request_.lints);
    return std::move(report_);
  }

 private:
  const Repo& current() const { return *diff_.current; }

  void run() {
    EntryPoints roots{.repos = {&current()}};
    if (diff_.baseline != nullptr) roots.diffs.push_back(&diff_);
    report_.findings =
        run_lints(lints_, roots, current(), diff_.baseline == nullptr ? request_.kept : nullptr);
    for (const ActiveLint& lint : lints_) report_.lints_run.push_back(lint.file->id);
    report_.notices = notices_of(current());
    notice_empty_scope(report_, project_, current());
    add_tallies(report_, current());
    std::erase_if(report_.findings, [&](const Finding& finding) {
      return !finding.place.path.empty() && !project_.is_linted_by(finding.lint, finding.place.path);
    });
    sort_report(report_);
  }

  void suppress() {
    const bool is_whole = diff_.baseline == nullptr;
    // An entry stays while its finding may only have become unproven.
    std::set<std::pair<std::string, std::string>> in_doubt;
    CheckPurview sees(project_, request_.tree, lints_);
    const auto is_judged = [&](const AcceptedEntry& entry) {
      return !in_doubt.contains({entry.lint, entry.path()}) && sees(entry);
    };
    Suppressions suppressions(project_, current(), report_, is_judged);
    // Finding stale comments means reading every file, which a hook cannot afford and a revision cannot mend.
    ignored_ = suppressions.apply_comments(is_whole && request_.tree.is_work_tree());
    std::erase_if(ignored_, std::mem_fn(&Finding::is_unproven));
    std::vector<Finding> old;
    if (!is_whole) old = baseline_findings(project_, lints_, report_.findings, *diff_.baseline);
    unproven_ = take_findings(report_.findings, &Finding::is_unproven);
    for (const Finding& finding : unproven_) in_doubt.emplace(finding.lint, finding.place.path);
    if (request_.lints.accepts)
      suppressions.accept([&](const Finding& finding) { return is_in_scope(finding, project_); });
    if (!is_whole) {
      std::vector<Finding> enforced = take_findings(
          old, [&](const Finding& finding) { return project_.settings().enforces(finding.lint); });
      IgnoreComments(*diff_.baseline).apply(old);
      add_all(old, enforced);
      drop_preexisting(unproven_, take_findings(old, &Finding::is_unproven), diff_);
      preexisting_ = drop_preexisting(report_.findings, std::move(old), diff_);
      suppressions.spend_entries(preexisting_);
    }
    accepted_ = suppressions.apply_accepted(is_whole);
  }

  void notice_hidden(const Finding& finding, std::string_view what) {
    if (is_in_scope(finding, project_)) report_.notices.push_back(notice_of_hidden(finding, what));
  }

  /// `expected` is what the run would report if the change had left the steering files alone.
  void notice_hidden_among(std::vector<Finding> expected) {
    for (const Finding& finding : drop_preexisting(expected, accepted_, diff_))
      notice_hidden(finding, "has an accepted entry that hides");
    const auto fails = [](const Finding& finding) { return finding.fails; };
    std::vector<Finding> shown = report_.findings;
    drop_preexisting(expected, take_findings(shown, fails), diff_);
    for (const Finding& finding : drop_preexisting(expected, shown, diff_)) {
      if (finding.fails) notice_hidden(finding, "edits the settings or lints so that the run passes on");
    }
    for (const Finding& finding : expected)
      notice_hidden(finding, "edits the settings or lints so that they hide");
  }

  const Project& project_;
  const CheckRequest& request_;
  std::vector<ActiveLint> lints_;
  /// It has no baseline without `--since`.
  Diff diff_{};
  Report report_;
  std::vector<Finding> unproven_;
  std::vector<Finding> ignored_;
  std::vector<Finding> preexisting_;
  std::vector<Finding> accepted_;
};

}  // namespace

Report check(const Project& project, const CheckRequest& request) {
  if (request.lints.accepts && !request.since.empty()) {
    throw Error("`--accept` records all findings, and `--since` leaves some out", "pass only one");
  }
  show_progress("checking");
  CheckRun run(project, request);
  run.notice_what_the_change_hides();
  return run.finish();
}

}  // namespace seamlint::driver
