#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

struct LintCount {
  std::string_view lint;
  Severity severity = Severity::note;
  std::size_t findings = 0;
  /// Those that have a safe fix.
  std::size_t fixable = 0;
};

/// The most frequent first.
std::vector<LintCount> count_by_lint(const Report& report) {
  std::map<std::string_view, LintCount> by_lint;
  for (const Finding& finding : report.findings) {
    LintCount& count = by_lint.try_emplace(finding.lint, LintCount{finding.lint}).first->second;
    count.severity = std::max(count.severity, finding.severity);
    ++count.findings;
    if (!finding.fixes.empty() && finding.fixes[0].is_safe) ++count.fixable;
  }
  std::vector<LintCount> counts;
  counts.reserve(by_lint.size());
  for (const auto& [lint, count] : by_lint) counts.push_back(count);
  std::ranges::sort(counts, [](const LintCount& left, const LintCount& right) {
    return std::pair(right.findings, left.lint) < std::pair(left.findings, right.lint);
  });
  return counts;
}

}  // namespace

std::string concise_line(const Report& report, const Finding& finding) {
  // Editors and their error formats want a line and a column, also for a whole file.
  const Place place = report.anchor(finding);
  return printable_line(fmt::format("{}:{}:{}: {}[{}] {}", place.path, std::max(place.line, 1U),
                                    std::max(place.column, 1U), name_of(finding.level()), finding.lint,
                                    finding.message));
}

std::string concise_report(const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) text += concise_line(report, finding) + "\n";
  return text;
}

std::string text_statistics(const Report& report) {
  const std::vector<LintCount> counts = count_by_lint(report);
  std::string text;
  for (const auto& [lint, severity, findings, fixable] : counts) {
    text += fmt::format("{:>{}}  {:<7}  {}{}\n", findings, std::to_string(counts[0].findings).size(),
                        name_of(severity), lint, fixable == 0 ? "" : fmt::format(" ({} fixable)", fixable));
  }
  return text;
}

std::string json_statistics(const Report& report) {
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_array();
  for (const auto& [lint, severity, findings, fixable] : count_by_lint(report)) {
    json.begin_object().string("lint", lint).string("severity", name_of(severity));
    json.number("count", findings).number("fixable", fixable).end_object();
  }
  return json.end_array().text() + "\n";
}

}  // namespace seamlint::driver
