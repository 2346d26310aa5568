#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/driver/report.h"

namespace seamlint::driver {

struct TextStyle {
  bool has_color = false;
  /// Whether to list every finding, however many there are of one cause or kind.
  bool is_verbose = false;
};

std::string text_report(const Report& report, TextStyle style);
std::string json_report(const Report& report);
std::string sarif_report(const Report& report);
std::string github_report(const Report& report);
std::string gitlab_report(const Report& report);
std::string junit_report(const Report& report);
std::string markdown_report(const Report& report);
std::string concise_report(const Report& report);
/// `file:line:column: severity[id] message`, safe to print.
std::string concise_line(const Report& report, const Finding& finding);
/// A count for each lint.
std::string text_statistics(const Report& report);
std::string json_statistics(const Report& report);

/// The notices and the summary alone, for the log of a run whose report has no place for them.
std::string text_ending(const Report& report);

/// Markdown that shows the text as it is written.
std::string escape_markup(std::string_view text);

// What the reports share. None of it is escaped.

/// The verdicts, the counts, and what was and was not checked.
std::vector<std::string> summary_lines(const Report& report);
/// The message, the related places, the witness and the help, a line each.
std::vector<std::string> detail_lines(const Finding& finding);
/// For each finding, an identity that no other has and that survives moved lines, a patch
/// release and a reworded message.
std::vector<std::string> fingerprints(const Report& report);
/// Positions in `report.findings`, errors first, for systems that show only so many.
std::vector<std::size_t> worst_first(const Report& report);
/// With percent escapes, as a URI has it.
std::string uri_of(std::string_view path);
/// At most `limit` code points, ending in dots if any were cut.
std::string shortened(std::string_view text, std::size_t limit);

}  // namespace seamlint::driver
