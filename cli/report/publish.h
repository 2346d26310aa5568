#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/report/formats.h"

namespace seamlint::driver {

inline constexpr std::string_view lines_format = "jsonl";

std::vector<std::string_view> report_format_names();
/// In any format but that one.
std::string render_report(const Report& report, std::string_view name, TextStyle style);

struct ReportFile {
  std::string format;
  std::filesystem::path path;
};

struct Outputs {
  /// Of standard output.
  std::string format = "text";
  std::vector<ReportFile> files;
  TextStyle style;
  /// Whether standard output gets a count for each lint, in place of the findings.
  bool counts_only = false;

  bool has(std::string_view name) const;
};

/// Reads `FORMAT=FILE`. Throws `Error` if it is not that.
ReportFile parse_report_file(std::string_view text);

/// Writes each report that is asked for, and gives the run's exit status. `lines` is the report in `jsonl`.
ExitStatus publish(const Report& report, const Outputs& outputs, const std::string& lines = {});

}  // namespace seamlint::driver
