#include "base/text.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

constexpr std::size_t longest_annotation = 4096;

std::string escape_message(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_message(printable(text)), ":", "%3A"), ",", "%2C");
}

std::string annotation(const Report& report, std::string_view level, std::string_view title,
                       const Place& place, std::vector<std::string> lines) {
  std::string properties = "title=" + escape_property(title);
  if (place.is_current()) {
    properties += ",file=" + escape_property(report.checkout_path(place));
    if (place.line != 0) properties += fmt::format(",line={},endLine={}", place.line, place.end_line);
    if (place.line != 0 && place.line == place.end_line) {
      properties += fmt::format(",col={},endColumn={}", place.column, place.end_column);
    }
  }
  for (std::string& line : lines) line = printable(line);
  return fmt::format("::{} {}::{}\n", level, properties,
                     escape_message(shortened(join(lines, "\n"), longest_annotation)));
}

}  // namespace

std::string github_report(const Report& report) {
  std::string out;
  for (const PackageVerdict& package : report.packages) {
    const bool passed = package.is_complete && !package.fails;
    out += annotation(report, passed ? "notice" : "error", "seamlint semver", package.place,
                      {fmt::format("{}: {}", package.title(), package.verdict)});
  }
  for (const Remark& notice : report.notices)
    out += annotation(report, "notice", "seamlint", notice.place, {notice.text()});
  for (const std::size_t i : worst_first(report)) {
    const Finding& finding = report.findings[i];
    // Past the first ten, annotations reach only the log, which shows no properties.
    std::vector<std::string> lines = detail_lines(finding);
    lines[0] = Remark{finding.place, fmt::format("{} [{}]", finding.message, finding.lint)}.text();
    const std::string_view level = finding.level() == Severity::note ? "notice" : name_of(finding.level());
    out += annotation(report, level, finding.lint, report.anchor(finding), std::move(lines));
  }
  return out;
}

}  // namespace seamlint::driver
