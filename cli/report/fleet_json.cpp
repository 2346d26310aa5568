#include "cli/report/fleet.h"
#include "cli/report/json_parts.h"

namespace seamlint::driver {
namespace {

void put_repository(JsonWriter& json, const RepositoryResult& result) {
  json.string("repository", result.name).string("status", result.status_name());
  put_or_null(json, "error", result.error);
  put_or_null(json, "commit", result.commit);
  json.string("day", result.day).number("errors", result.count(Severity::error));
  json.number("warnings", result.count(Severity::warning)).number("notes", result.count(Severity::note));
  put_remarks(json, "notices", result.report.notices);
  put_counts(json.key("summary").begin_object(), result.report);
  json.end_object();
}

void put_excerpt(JsonWriter& json, const Excerpt& excerpt) {
  json.begin_object().key("lines").begin_array();
  for (const std::string& line : excerpt.lines) json.string(line);
  json.end_array().number("indent", excerpt.indent).number("width", excerpt.width).end_object();
}

std::string finding_line(const RepositoryResult& result, const Finding& finding) {
  JsonWriter json;
  json.begin_object().string("kind", "finding").string("repository", result.name).string("day", result.day);
  put_finding(json, result.report, finding);
  put_excerpt(json.boolean("fails", finding.fails).key("excerpts").begin_array(), finding.place.excerpt);
  for (const Remark& other : finding.related) put_excerpt(json, other.place.excerpt);
  return json.end_array().end_object().text() + "\n";
}

}  // namespace

std::string json_lines(const RepositoryResult& result) {
  std::string lines;
  for (const Finding& finding : result.report.findings) lines += finding_line(result, finding);
  JsonWriter json;
  put_repository(json.begin_object().string("kind", "repository"), result);
  return lines + json.end_object().text() + "\n";
}

std::string closing_line(const FleetReport& fleet) {
  JsonWriter json;
  json.begin_object().string("kind", "shard").string("shard", fleet.shard.text());
  json.string("list", fleet.listing_id).number("repositories", fleet.size());
  json.string("version", product_version()).key("lints").begin_array();
  for (const auto& [id, description] : fleet.lints) {
    put_or_null(json.begin_object().string("id", id), "description", description);
    json.end_object();
  }
  return json.end_array().end_object().text() + "\n";
}

std::string fleet_json(const FleetReport& fleet) {
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_object().key("findings").begin_array();
  for (const RepositoryResult& result : fleet.repositories) {
    for (const Finding& finding : result.report.findings) {
      put_finding(json.begin_object().string("repository", result.name), result.report, finding);
      json.end_object();
    }
  }
  json.end_array().key("repositories").begin_array();
  for (const RepositoryResult& result : fleet.repositories) {
    put_repository(json.begin_object(), result);
    json.end_object();
  }
  json.end_array().key("summary").begin_object();
  json.number("lints", fleet.lints.size()).number("repositories", fleet.size());
  return json.end_object().end_object().text() + "\n";
}

}  // namespace seamlint::driver
