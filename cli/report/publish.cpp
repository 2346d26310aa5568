#include "cli/report/publish.h"

#include <algorithm>
#include <array>

#include "base/disk.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/timings.h"

namespace seamlint::driver {
namespace {

struct ReportFormat {
  std::string_view name;
  /// Null for text, which alone has a style, and for the lines, which need more than a report.
  std::string (*render)(const Report&);
  /// Whether a log that held only this would leave the reader without the summary.
  bool lacks_summary = false;
};

constexpr std::array<ReportFormat, 9> report_formats = {{
    {"text", nullptr},
    {"concise", concise_report, true},
    {"json", json_report},
    {lines_format, nullptr},
    {"sarif", sarif_report},
    {"github", github_report, true},
    {"gitlab", gitlab_report, true},
    {"junit", junit_report},
    {"markdown", markdown_report},
}};

const ReportFormat* find_format(std::string_view name) {
  const auto* found = std::find_if(report_formats.begin(), report_formats.end(),
                                   [&](auto& format) { return format.name == name; });
  return found == report_formats.end() ? nullptr : found;
}

}  // namespace

std::string render_report(const Report& report, std::string_view name, TextStyle style) {
  const ReportFormat& format = *find_format(name);
  return format.render != nullptr ? format.render(report) : text_report(report, style);
}

std::vector<std::string_view> report_format_names() {
  std::vector<std::string_view> names;
  names.reserve(report_formats.size());
  for (const ReportFormat& format : report_formats) names.push_back(format.name);
  return names;
}

ReportFile parse_report_file(std::string_view text) {
  if (find_format(before(text, "=")) == nullptr || after(text, "=").empty()) {
    throw Error(fmt::format("`--output {}` is not `FORMAT=FILE`", text),
                fmt::format("write `--output sarif=report.sarif`; the formats are {}",
                            join(report_format_names(), ", ")));
  }
  return {std::string(before(text, "=")), after(text, "=")};
}

bool Outputs::has(std::string_view name) const {
  return format == name || has_item(files, name, &ReportFile::format);
}

ExitStatus publish(const Report& report, const Outputs& outputs, const std::string& lines) {
  const Stopwatch stopwatch("writing reports");
  const auto render = [&](std::string_view format, TextStyle style) {
    return format == lines_format ? lines : render_report(report, format, style);
  };
  if (outputs.counts_only) {
    print_report(outputs.format == "json" ? json_statistics(report) : text_statistics(report));
  } else {
    print_report(render(outputs.format, outputs.style));
  }
  const bool is_not_done = report.status() == ExitStatus::not_done;
  if (outputs.counts_only || find_format(outputs.format)->lacks_summary ||
      (is_not_done && outputs.format != "text")) {
    print_error(text_ending(report));
  }
  for (const ReportFile& file : outputs.files) {
    write_in_place(file.path, render(file.format, {.is_verbose = outputs.style.is_verbose}));
  }
  for (const Error& problem : report.broken_lints) print_error(problem.render());
  if (is_not_done && !report.is_complete())
    print_error("error: part of a public API could not be read, so there is no verdict\n");
  return report.status();
}

}  // namespace seamlint::driver
