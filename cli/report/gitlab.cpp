#include "base/json_writer.h"
#include "base/text.h"
#include "cli/report/formats.h"

namespace seamlint::driver {

std::string gitlab_report(const Report& report) {
  const std::vector<std::string> prints = fingerprints(report);
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_array();
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const Finding& finding = report.findings[i];
    const Severity level = finding.level();
    const Place place = report.anchor(finding);
    json.begin_object().string("description", printable(join(detail_lines(finding), "; ")));
    json.string("check_name", finding.lint).string("fingerprint", prints[i]);
    json.string("severity", level == Severity::error     ? "major"
                            : level == Severity::warning ? "minor"
                                                         : "info");
    json.key("location").begin_object().string("path", report.checkout_path(place));
    json.key("lines").begin_object().number("begin", place.line == 0 ? 1 : place.line).end_object();
    json.end_object().end_object();
  }
  return json.end_array().text() + "\n";
}

}  // namespace seamlint::driver
