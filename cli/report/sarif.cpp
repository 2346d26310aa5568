#include <algorithm>
#include <iterator>
#include <span>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/driver/library.h"
#include "cli/report/formats.h"

namespace seamlint::driver {
namespace {

// GitHub rejects a file that passes one of these.
constexpr std::size_t most_sarif_results = 25000;
constexpr std::size_t most_sarif_locations = 999;
constexpr std::size_t longest_sarif_description = 1024;

/// Brackets would make a link, and braces a placeholder.
std::string sarif_escape(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '[' || c == ']' || c == '\\') escaped += '\\';
    if (c == '{' || c == '}') escaped += c;
    escaped += c;
  }
  return escaped;
}

void put_text(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).begin_object().string("text", text).end_object();
}

/// GitHub wants a region, so a whole file is shown at its first line.
void put_physical_location(JsonWriter& json, const Report& report, const Place& place) {
  json.key("physicalLocation").begin_object();
  json.key("artifactLocation").begin_object().string("uri", uri_of(report.checkout_path(place))).end_object();
  json.key("region").begin_object();
  json.number("startLine", std::max(place.line, 1U)).number("startColumn", std::max(place.column, 1U));
  json.number("endLine", std::max(place.end_line, 1U)).number("endColumn", std::max(place.end_column, 1U));
  json.end_object().end_object();
}

void put_locations(JsonWriter& json, const Report& report, const Place& place) {
  put_physical_location(json.key("locations").begin_array().begin_object(), report, place);
  json.end_object().end_array();
}

void put_rule(JsonWriter& json, const std::string& id, const std::string& description) {
  const std::string page = trim(description).empty() ? id : description;
  const std::string plain = replace_all(replace_all(page, "{", "{{"), "}", "}}");
  json.begin_object().string("id", id);
  put_text(json, "shortDescription", shortened(summary_of(plain), longest_sarif_description));
  put_text(json, "fullDescription", shortened(plain, longest_sarif_description));
  json.key("help").begin_object().string("text", plain).string("markdown", plain).end_object();
  json.end_object();
}

void put_change(JsonWriter& json, const Report& report, std::span<const TextEdit> edits) {
  json.begin_object().key("artifactLocation").begin_object();
  json.string("uri", uri_of(report.checkout_path({edits[0].path}))).end_object();
  json.key("replacements").begin_array();
  for (const TextEdit& edit : edits) {
    json.begin_object().key("deletedRegion").begin_object();
    json.number("startLine", edit.start.line).number("startColumn", edit.start.column);
    json.number("endLine", edit.stop.line).number("endColumn", edit.stop.column).end_object();
    put_text(json, "insertedContent", edit.text);
    json.end_object();
  }
  json.end_array().end_object();
}

void put_sarif_fixes(JsonWriter& json, const Report& report, const std::vector<Fix>& fixes) {
  json.key("fixes").begin_array();
  for (const Fix& fix : fixes) {
    put_text(json.begin_object(), "description", sarif_escape(fix.title));
    json.key("artifactChanges").begin_array();
    for (std::span<const TextEdit> rest = fix.edits; !rest.empty();) {
      const std::size_t count = std::ranges::count(rest, rest[0].path, &TextEdit::path);
      put_change(json, report, rest.first(count));
      rest = rest.subspan(count);
    }
    json.end_array().key("properties").begin_object().boolean("safe", fix.is_safe).end_object().end_object();
  }
  json.end_array();
}

void put_result(JsonWriter& json, const Report& report, const Finding& finding,
                const std::string& fingerprint) {
  json.begin_object().string("ruleId", finding.lint);
  json.number("ruleIndex",
              std::distance(report.descriptions.begin(), report.descriptions.find(finding.lint)));
  json.string("level", name_of(finding.level()));
  put_locations(json, report, report.anchor(finding));

  std::vector<std::string> lines = detail_lines(finding);
  for (std::string& line : lines) line = sarif_escape(line);
  json.key("relatedLocations").begin_array();
  for (std::size_t id = 1; id <= std::min(finding.related.size(), most_sarif_locations); ++id) {
    const Remark& other = finding.related[id - 1];
    if (!other.place.is_current()) continue;
    lines[id] = fmt::format("[{}]({})", lines[id], id);
    put_physical_location(json.begin_object().number("id", id), report, other.place);
    if (!other.message.empty()) put_text(json, "message", sarif_escape(other.message));
    json.end_object();
  }
  json.end_array();
  put_text(json, "message", join(lines, "\n"));
  if (!finding.fixes.empty()) put_sarif_fixes(json, report, finding.fixes);
  json.key("partialFingerprints").begin_object().string("seamlint/v1", fingerprint).end_object();
  json.end_object();
}

void put_invocation(JsonWriter& json, const Report& report) {
  std::vector<Remark> notices = report.notices;
  if (report.findings.size() > most_sarif_results) {
    notices.push_back({.message = fmt::format("only the worst {} findings are listed", most_sarif_results)});
  }
  json.begin_object().boolean("executionSuccessful", report.status() != ExitStatus::not_done);
  json.key("toolExecutionNotifications").begin_array();
  for (const Remark& notice : notices) {
    put_text(json.begin_object().string("level", "warning"), "message", sarif_escape(notice.text()));
    if (notice.place.is_current()) put_locations(json, report, notice.place);
    json.end_object();
  }
  json.end_array().end_object();
}

}  // namespace

std::string sarif_report(const Report& report) {
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_object().string("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json.string("version", "2.1.0").key("runs").begin_array().begin_object();

  json.key("tool").begin_object().key("driver").begin_object();
  json.string("name", "seamlint").string("semanticVersion", product_version()).key("rules").begin_array();
  for (const auto& [id, description] : report.descriptions) put_rule(json, id, description);
  json.end_array().end_object().end_object();

  // Code scanning keeps one result for each category and commit.
  std::string category = report.is_semver ? "semver/" : "check/";
  for (const std::string& part : report.narrowed_by) category += part + "/";
  json.key("automationDetails").begin_object().string("id", category).end_object();
  json.string("columnKind", "unicodeCodePoints");
  put_invocation(json.key("invocations").begin_array(), report);
  json.end_array().key("results").begin_array();
  const std::vector<std::string> prints = fingerprints(report);
  std::vector<std::size_t> order = worst_first(report);
  order.resize(std::min(order.size(), most_sarif_results));
  for (const std::size_t i : order) put_result(json, report, report.findings[i], prints[i]);
  return json.end_array().end_object().end_array().end_object().text() + "\n";
}

}  // namespace seamlint::driver
