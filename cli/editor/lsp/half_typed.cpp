#include "cli/editor/lsp/half_typed.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::editor {
namespace {

std::set<std::string> broken_files_of(const driver::Report& report) {
  std::set<std::string> paths;
  for (const driver::Finding& finding : report.findings) {
    if (finding.lint == syntax_lint) paths.insert(finding.place.path);
  }
  for (const driver::Remark& notice : report.notices) {
    if (notice.place.line > 0 && !contains(notice.message, "ignore comment")) paths.insert(notice.place.path);
  }
  return paths;
}

}  // namespace

void HalfTypedFiles::hide_effects(driver::Report& report, const driver::Report& shown,
                                  const std::set<std::string>& edited) {
  const std::set<std::string> broken = broken_files_of(report);
  const std::set<std::string> broken_before = broken_files_of(shown);
  std::erase_if(caused_, [&](const auto& file) { return !broken.contains(file.first); });
  std::set<std::pair<std::string, std::string>> known;
  for (const driver::Finding& finding : shown.findings) known.emplace(finding.lint, finding.place.path);

  for (const std::string& path : edited) {
    // A file that was opened with a flaw, such as a template, may keep it for good.
    const bool was_sound = !broken_before.contains(path) && !shown.lints_run.empty();
    if (!broken.contains(path) || (!was_sound && !caused_.contains(path))) continue;
    auto& caused = caused_[path];
    for (const driver::Finding& finding : report.findings) {
      const std::pair key(finding.lint, finding.place.path);
      const bool tells_of_flaw =
          finding.place.path == path && is_one_of(finding.lint, {syntax_lint, "repo/duplicate-key"});
      if (!tells_of_flaw && !known.contains(key)) caused.insert(key);
    }
  }
  std::erase_if(report.findings, [&](const driver::Finding& finding) {
    return std::ranges::any_of(
        caused_, [&](const auto& file) { return file.second.contains({finding.lint, finding.place.path}); });
  });
  if (caused_.empty()) return;
  // Nor is an ignore comment or an accepted entry stale because its finding cannot be seen.
  std::erase_if(report.notices, [&](const driver::Remark& notice) {
    return !caused_.contains(notice.place.path) && !broken_before.contains(notice.place.path) &&
           std::ranges::none_of(shown.notices,
                                [&](const driver::Remark& old) { return old.message == notice.message; });
  });
}

}  // namespace seamlint::editor
