#include "cli/report/fleet.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "base/disk.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/rows.h"

namespace seamlint::driver {
namespace {

using Table = std::vector<std::vector<std::string>>;

void add_up(std::vector<Tally>& totals, const std::vector<Tally>& more) {
  for (const Tally& tally : more) {
    const auto found = std::ranges::find(totals, tally.noun, &Tally::noun);
    (found != totals.end() ? *found : totals.emplace_back(Tally{tally.noun})).count += tally.count;
  }
}

std::string path_in(const std::string& repository, const std::string& path) {
  return path.empty() ? repository : join_path(without_suffix(repository, "/"), path);
}

void move_into(const std::string& repository, Place& place) { place.path = path_in(repository, place.path); }

/// As if the repositories were the folders of one, for the formats that know only one.
Report as_one_report(const FleetReport& fleet) {
  Report whole{.checked = {{"file"}}};
  if (fleet.shard.count > 1) whole.narrowed_by = {"shard=" + fleet.shard.text()};
  for (const auto& [lint, description] : fleet.lints) whole.lints_run.push_back(lint);
  for (const RepositoryResult& result : fleet.repositories) {
    for (const Finding& found : result.report.findings) {
      Finding& finding = whole.findings.emplace_back(found);
      move_into(result.name, finding.place);
      for (Remark& other : finding.related) {
        if (!other.place.path.empty()) move_into(result.name, other.place);
      }
      for (Fix& fix : finding.fixes) {
        for (TextEdit& edit : fix.edits) edit.path = path_in(result.name, edit.path);
      }
      const auto known = fleet.lints.find(finding.lint);
      whole.descriptions.try_emplace(finding.lint, known != fleet.lints.end() ? known->second : "");
    }
    for (const Remark& notice : result.report.notices)
      move_into(result.name, whole.notices.emplace_back(notice).place);
    if (!result.error.empty()) {
      whole.notices.push_back({{result.name}, "could not be checked: " + result.error});
      whole.broken_lints.emplace_back(result.error);
    }
    add_up(whole.checked, result.report.checked);
    add_up(whole.left_out, result.report.left_out);
    for (const auto count : {&Report::ignored, &Report::accepted, &Report::preexisting, &Report::unproven})
      whole.*count += result.report.*count;
  }
  return whole;
}

struct TableRow {
  std::string name;
  /// The second column.
  std::string detail;
  /// What makes it worse than another, and then the numbers of errors, warnings and notes.
  std::array<std::size_t, 4> counts{};

  void add(const Finding& finding) { ++counts.at(3 - static_cast<std::size_t>(finding.severity)); }
};

/// The worst rows come first, and a long table ends with the number of the rest.
Table table_of(std::vector<TableRow> rows, const std::string& name, const std::string& detail) {
  constexpr std::size_t most_rows = 200;
  std::sort(rows.begin(), rows.end(), [](const TableRow& left, const TableRow& right) {
    return std::tie(right.counts, left.name) < std::tie(left.counts, right.name);
  });
  Table table = {{name, detail, "errors", "warnings", "notes"}};
  for (const TableRow& row : std::span(rows).first(std::min(rows.size(), most_rows))) {
    table.push_back({printable_line(row.name), row.detail, std::to_string(row.counts[1]),
                     std::to_string(row.counts[2]), std::to_string(row.counts[3])});
  }
  if (rows.size() > most_rows) table.push_back({fmt::format("and {} more", rows.size() - most_rows)});
  return table;
}

/// By lint, and by repository. One that passes with no finding has no row.
std::vector<Table> tables_of(const FleetReport& fleet) {
  std::map<std::string_view, std::pair<TableRow, std::set<const RepositoryResult*>>> by_lint;
  std::vector<TableRow> repositories;
  for (const RepositoryResult& result : fleet.repositories) {
    if (result.report.findings.empty() && result.error.empty()) continue;
    repositories.push_back(
        {result.name, std::string(result.status_name()), {static_cast<std::size_t>(result.status())}});
    for (const Finding& finding : result.report.findings) {
      repositories.back().add(finding);
      by_lint[finding.lint].first.add(finding);
      by_lint[finding.lint].second.insert(&result);
    }
  }
  std::vector<TableRow> lints;
  lints.reserve(by_lint.size());
  for (const auto& [lint, seen] : by_lint)
    lints.push_back({std::string(lint), std::to_string(seen.second.size()), seen.first.counts});
  std::vector<Table> tables;
  if (!lints.empty()) tables.push_back(table_of(std::move(lints), "lint", "repositories"));
  if (!repositories.empty()) tables.push_back(table_of(std::move(repositories), "repository", "status"));
  return tables;
}

std::string markdown_table(const Table& table) {
  std::string text;
  for (const std::vector<std::string>& row : table) {
    for (const std::string& cell : row) text += fmt::format("| {} ", escape_markup(cell));
    text += &row == table.data() ? "|\n|---|---|--:|--:|--:|\n" : "|\n";
  }
  return text;
}

std::string render_fleet(const FleetReport& fleet, std::string_view format, TextStyle style) {
  if (format == "json") return fleet_json(fleet);
  std::string text;
  if (format == lines_format) {
    for (const RepositoryResult& result : fleet.repositories) text += json_lines(result);
    return text + closing_line(fleet);
  }
  const std::string body = render_report(as_one_report(fleet), format, style);
  if (format == "text") {
    for (const Table& table : tables_of(fleet)) text += aligned(table) + "\n";
    return text + body + fleet.summary() + "\n";
  }
  if (format == "markdown") {
    text = fmt::format("## seamlint on {}\n\n", fleet.summary());
    for (const Table& table : tables_of(fleet)) text += markdown_table(table) + "\n";
  }
  return text + body;
}

}  // namespace

std::string failure_line(const RepositoryResult& result) {
  if (result.error.empty()) return {};
  return printable_line(fmt::format("error: `{}` could not be checked: {}", result.name, result.error)) +
         "\n";
}

ExitStatus publish(FleetReport fleet, const Outputs& outputs, bool has_streamed) {
  std::ranges::sort(fleet.repositories, {}, &RepositoryResult::name);
  print_report(has_streamed ? closing_line(fleet) : render_fleet(fleet, outputs.format, outputs.style));
  for (const ReportFile& file : outputs.files)
    write_in_place(file.path, render_fleet(fleet, file.format, {.is_verbose = outputs.style.is_verbose}));
  if (!has_streamed) {
    for (const RepositoryResult& result : fleet.repositories) print_error(failure_line(result));
  }
  if (outputs.format != "text") print_error(fleet.summary() + "\n");
  return fleet.status();
}

}  // namespace seamlint::driver
