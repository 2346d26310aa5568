#include "cli/driver/cases/runner.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "adapters/catalog/catalog.h"
#include "base/disk.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/cases/judge.h"
#include "cli/driver/cases/judge_fixes.h"
#include "cli/driver/cases/unpack.h"
#include "cli/driver/check.h"
#include "cli/driver/console.h"
#include "cli/driver/files.h"
#include "cli/driver/progress.h"
#include "cli/driver/semver/semver.h"

namespace seamlint::driver {

namespace fs = std::filesystem;

namespace {

struct CaseResult {
  /// In the order of the summary.
  enum class Kind { passed, updated, skipped, failed, broken };

  Kind kind = Kind::passed;
  std::vector<std::string> lines;
  std::string shown;
};

std::vector<fs::path> cases_in(const fs::path& path) {
  if (!fs::exists(path)) throw Error(fmt::format("there is no file or folder `{}`", path.string()));
  return fs::is_directory(path) ? find_files(path, ".txtar") : std::vector{path};
}

std::vector<fs::path> find_cases(const Project& project, const TestRequest& request) {
  std::vector<fs::path> paths(request.paths.begin(), request.paths.end());
  if (paths.empty()) {
    const fs::path own = project.root() / parent_path(own_lints_folder);
    if (fs::exists(project.root() / own_lints_folder)) paths.push_back(fs::proximate(own));
    for (const Written& folder : project.settings().lint_folders)
      paths.push_back(fs::proximate(project.root() / folder.text));
    if (paths.empty()) paths.emplace_back(".");
  }
  std::vector<fs::path> cases;
  for (const fs::path& path : paths) {
    for (const fs::path& file : cases_in(path)) {
      const auto names_it = [&](const std::string& glob) {
        return Glob(glob, GlobDialect::name).matches(file.stem().string());
      };
      if (request.only.empty() || std::ranges::any_of(request.only, names_it))
        cases.push_back(file.lexically_normal());
    }
  }
  if (cases.empty())
    throw Error("no case was found", "a case is a `.txtar` file; `seamlint new GROUP/NAME` writes one");
  return cases;
}

Report report_of_case(const Case& test, const LintLibrary& library, std::vector<std::string>& misfixed) {
  const TemporaryFolder folder;
  unpack(test, folder.path());
  if (test.is_semver()) {
    if (!fs::is_directory(folder.path() / "old") || !fs::is_directory(folder.path() / "new")) {
      throw Error("a case without `lint` needs files in `old/` and in `new/`");
    }
    const Project project(
        {.path = folder.path() / "new", .root = folder.path() / "new", .library = &library});
    for (const Written& lint : read_written(test.header["silent"]))
      project.library().require(lint.text, lint.span);
    return semver(project, {.baseline = folder.path() / "old"});
  }

  const Project project({.path = folder.path(), .root = folder.path(), .library = &library});
  const std::string id = read_string(test.header["lint"]);
  project.library().require(id, test.header["lint"].span);
  CheckRequest request{.lints = {.select = {id}}, .since = read_string(test.header["since"])};
  const LintFile* lint = project.library().find(id);
  if (request.since.empty() && !test.tagged.empty() && lint != nullptr &&
      !lint->compiled().starts_at("Repo")) {
    request.since = test.tagged.back().first;
  }
  misfixed = judge_fixes(test, project.options(), request);
  return check(project, request);
}

CaseResult run_case(const fs::path& path, const LintLibrary& library, const TestRequest& request) {
  using Kind = CaseResult::Kind;
  const Case test(path.string(), read_file(path));
  for (const ApiLanguage& language : api_languages()) {
    const bool needs_tool =
        language.tool_problem && test.is_semver() && test.files.contains(join_path("new", language.manifest));
    const std::string problem = needs_tool ? language.tool_problem() : "";
    if (!problem.empty()) return {request.forbids_skipping ? Kind::broken : Kind::skipped, {problem}};
  }
  std::vector<std::string> misfixed;
  const Report report = report_of_case(test, library, misfixed);
  const std::string shown = request.show ? request.show(report) : "";
  Judgement judgement = judge_case(test, report);
  add_all(judgement.differences, misfixed);
  judgement.can_be_updated = judgement.can_be_updated && misfixed.empty();
  if (judgement.differences.empty()) return {.shown = shown};
  if (request.updates && !judgement.updates.empty()) write_file(path, test.with_values(judgement.updates));
  return {request.updates && judgement.can_be_updated ? Kind::updated : Kind::failed,
          std::move(judgement.differences), shown};
}

ExitStatus print_results(const std::vector<fs::path>& cases, const std::vector<CaseResult>& results) {
  using Kind = CaseResult::Kind;
  const auto word_for = [](Kind kind) {
    return std::array{"passed", "updated", "skipped", "failed",
                      "could not run"}[static_cast<std::size_t>(kind)];
  };
  std::map<Kind, std::size_t> counts;
  std::map<std::string, std::size_t> skipped;
  std::string text;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [kind, lines, shown] = results[i];
    text += shown;
    ++counts[kind];
    if (kind == Kind::skipped) ++skipped[lines[0]];
    if (kind == Kind::skipped || kind == Kind::passed) continue;
    text += fmt::format("{}: {}\n", word_for(kind), printable(cases[i].string()));
    for (const std::string& line : lines) text += fmt::format("  {}\n", printable_line(line));
  }
  for (const auto& [reason, count] : skipped)
    text += fmt::format("skipped {}: {}\n", plural(count, "case"), reason);
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) parts.push_back(fmt::format("{} {}", count, word_for(kind)));
  print_report(fmt::format("{}{}: {}\n", text, plural(cases.size(), "case"), join(parts, ", ")));
  if (counts.contains(Kind::broken)) return ExitStatus::not_done;
  return counts.contains(Kind::failed) ? ExitStatus::failed : ExitStatus::passed;
}

}  // namespace

ExitStatus run_cases(const Project& project, const TestRequest& request) {
  const std::vector<fs::path> cases = find_cases(project, request);
  std::vector<CaseResult> results(cases.size());
  // A case that waits for a child lends its core, so a worker for each case would start them all at once.
  std::atomic<std::size_t> next = 0;
  parallel_for(jobs(), [&](std::size_t /*worker*/) {
    for (std::size_t i = next++; i < cases.size(); i = next++) {
      show_progress(fmt::format("case {} of {}", i + 1, cases.size()));
      try {
        results[i] = run_case(cases[i], project.library(), request);
      } catch (const Error& error) {
        const std::string text = error.render();
        const std::vector<std::string_view> lines = split_lines(text);
        results[i] = {CaseResult::Kind::broken, {lines.begin(), lines.end()}};
      }
    }
  });
  return print_results(cases, results);
}

}  // namespace seamlint::driver
