#include "cli/report/formats.h"
#include "cli/report/json_parts.h"

namespace seamlint::driver {
namespace {

void put_position(JsonWriter& json, std::string_view key, std::uint32_t number) {
  number == 0 ? json.key(key).null() : json.number(key, number);
}

void put_place(JsonWriter& json, const Place& place) {
  put_or_null(json, "file", place.path);
  put_position(json, "line", place.line);
  put_position(json, "column", place.column);
  put_position(json, "end_line", place.end_line);
  put_position(json, "end_column", place.end_column);
  if (!place.origin.empty()) json.string("origin", place.origin);
}

void put_fixes(JsonWriter& json, const std::vector<Fix>& fixes) {
  json.key("fixes").begin_array();
  for (const Fix& fix : fixes) {
    json.begin_object().string("title", fix.title).boolean("safe", fix.is_safe).key("edits").begin_array();
    for (const TextEdit& edit : fix.edits) {
      put_place(json.begin_object(),
                {edit.path, "", edit.start.line, edit.start.column, edit.stop.line, edit.stop.column});
      json.string("text", edit.text).end_object();
    }
    json.end_array().end_object();
  }
  json.end_array();
}

void put_package(JsonWriter& json, const PackageVerdict& package) {
  json.begin_object().string("name", package.name).string("language", package.language);
  json.string("baseline", package.baseline).string("baseline_reason", package.baseline_reason);
  put_or_null(json, "baseline_version", package.baseline_version);
  put_or_null(json, "current_version", package.current_version);
  json.string("required_bump", name_of(package.required_bump));
  put_or_null(json, "required_version", package.required_version);
  json.string("declared_bump", name_of(package.declared_bump));
  put_or_null(json, "abi", !package.breaks_abi ? "" : *package.breaks_abi ? "broken" : "kept");
  json.boolean("complete", package.is_complete);
  json.boolean("passed", package.is_complete && !package.fails);
  json.string("verdict", package.verdict);
  put_or_null(json, "summary", package.summary);
  json.end_object();
}

void put_tallies(JsonWriter& json, std::string_view key, const std::vector<Tally>& tallies) {
  json.key(key).begin_object();
  for (const Tally& tally : tallies) json.number(tally.noun, tally.count);
  json.end_object();
}

}  // namespace

void put_or_null(JsonWriter& json, std::string_view key, std::string_view text) {
  text.empty() ? json.key(key).null() : json.string(key, text);
}

void put_remarks(JsonWriter& json, std::string_view key, const std::vector<Remark>& remarks) {
  json.key(key).begin_array();
  for (const Remark& remark : remarks) {
    put_place(json.begin_object(), remark.place);
    json.string("message", remark.message);
    if (!remark.help.empty()) json.string("help", remark.help);
    json.end_object();
  }
  json.end_array();
}

void put_finding(JsonWriter& json, const Report& report, const Finding& finding) {
  json.string("lint", finding.lint).string("severity", name_of(finding.severity));
  json.string("message", finding.message);
  put_or_null(json, "help", finding.help);
  put_place(json, finding.place);
  put_remarks(json, "related", finding.related);
  if (!report.is_semver) put_fixes(json, finding.fixes);
  if (finding.is_unproven) json.boolean("unproven", true);
  if (finding.package || !finding.item.empty()) put_or_null(json, "item", finding.item);
  if (finding.package) {
    json.string("package", report.packages[*finding.package].name);
    put_or_null(json, "bump", finding.bump ? name_of(*finding.bump) : "");
    json.boolean("abi", finding.breaks_abi);
    put_or_null(json, "witness", finding.witness);
    json.boolean("covered", finding.is_covered);
  }
}

void put_counts(JsonWriter& json, const Report& report) {
  put_tallies(json, "checked", report.checked);
  put_tallies(json, "left_out", report.left_out);
  json.number("unproven", report.unproven);
  json.number("preexisting", report.preexisting).number("accepted", report.accepted);
  json.number("outside", report.outside);
  json.number("ignored", report.ignored);
}

std::string json_report(const Report& report) {
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_object().key("findings").begin_array();
  for (const Finding& finding : report.findings) {
    put_finding(json.begin_object(), report, finding);
    json.end_object();
  }
  json.end_array();
  if (report.is_semver) {
    json.key("packages").begin_array();
    for (const PackageVerdict& package : report.packages) put_package(json, package);
    json.end_array();
  }
  put_remarks(json, "notices", report.notices);

  json.key("summary").begin_object().number("lints", report.lints_run.size());
  put_counts(json, report);
  json.end_object();
  return json.end_object().text() + "\n";
}

}  // namespace seamlint::driver
