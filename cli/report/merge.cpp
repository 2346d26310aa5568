#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "adapters/core/formats/document.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/report/fleet.h"

namespace seamlint::driver {
namespace {

constexpr const char* rerun_help = "run that shard again";

std::uint32_t number_in(const Node& node) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(node.integer().value_or(0), 0, UINT32_MAX));
}

std::string string_in(const Node& node) { return node.kind == Node::Kind::string ? node.text : ""; }

/// The text report prints an excerpt as it is, and these files may come from anywhere.
Excerpt read_excerpt(const Node& node) {
  constexpr std::uint32_t widest = 1000;
  Excerpt excerpt{.indent = std::min(number_in(node["indent"]), widest),
                  .width = std::min(number_in(node["width"]), widest)};
  for (const Node& line : node["lines"].items()) excerpt.lines.push_back(printable(line.text));
  return excerpt;
}

Remark read_remark(const Node& node, const Node& excerpt) {
  return {
      {string_in(node["file"]), string_in(node["origin"]), number_in(node["line"]), number_in(node["column"]),
       number_in(node["end_line"]), number_in(node["end_column"]), read_excerpt(excerpt)},
      string_in(node["message"]),
      string_in(node["help"])};
}

Fix read_fix(const Node& node) {
  Fix fix{string_in(node["title"]), node["safe"].is_true()};
  for (const Node& edit : node["edits"].items()) {
    const Place place = read_remark(edit, missing_node()).place;
    fix.edits.push_back({.path = place.path,
                         .start = {place.line, place.column},
                         .stop = {place.end_line, place.end_column},
                         .text = string_in(edit["text"])});
  }
  return fix;
}

Finding read_finding(const Node& node) {
  const std::optional<Severity> severity = engine::level_named<Severity>(node["severity"].text);
  if (!severity) throw Error("a finding has no severity");
  const Node& excerpts = node["excerpts"];
  Remark own = read_remark(node, excerpts[std::size_t{0}]);
  Finding finding{.lint = printable(node["lint"].text),
                  .severity = *severity,
                  .message = std::move(own.message),
                  .help = std::move(own.help),
                  .place = std::move(own.place),
                  .item = string_in(node["item"]),
                  .is_unproven = node["unproven"].is_true(),
                  .fails = node["fails"].is_true()};
  for (const Node& other : node["related"].items())
    finding.related.push_back(read_remark(other, excerpts[finding.related.size() + 1]));
  for (const Node& fix : node["fixes"].items()) finding.fixes.push_back(read_fix(fix));
  return finding;
}

std::vector<Tally> read_tallies(const Node& node) {
  std::vector<Tally> tallies;
  for (const Node& entry : node.entries()) tallies.push_back({entry.key, number_in(entry)});
  return tallies;
}

RepositoryResult read_repository(const Node& node, std::vector<Finding> findings) {
  const Node& summary = node["summary"];
  RepositoryResult result{string_in(node["repository"]),
                          string_in(node["commit"]),
                          string_in(node["day"]),
                          string_in(node["error"]),
                          {.findings = std::move(findings),
                           .checked = read_tallies(summary["checked"]),
                           .left_out = read_tallies(summary["left_out"]),
                           .ignored = number_in(summary["ignored"]),
                           .accepted = number_in(summary["accepted"]),
                           .preexisting = number_in(summary["preexisting"]),
                           .unproven = number_in(summary["unproven"]),
                           .outside = number_in(summary["outside"])}};
  for (const Node& notice : node["notices"].items())
    result.report.notices.push_back(read_remark(notice, missing_node()));
  const std::size_t stated =
      std::size_t{number_in(node["errors"])} + number_in(node["warnings"]) + number_in(node["notes"]);
  if (stated != result.report.findings.size() || result.status_name() != node["status"].text)
    throw Error(fmt::format("the findings of `{}` are not all there", result.name), rerun_help);
  return result;
}

class Merger {
 public:
  /// A file may hold several shards, one after another.
  void add(const std::string& file) {
    const TextSource source(file, read_file(file));
    bool is_closed = false;
    std::size_t number = 0;
    for (const std::string_view line : split_lines(source.text())) {
      ++number;
      if (trim(line).empty()) continue;
      try {
        is_closed = add_line(line);
      } catch (const Error& error) {
        throw Error(fmt::format("{}:{}: {}", file, number, error.what()), error.help());
      }
    }
    if (!is_closed) throw Error(fmt::format("`{}` is cut short: no line closes its shard", file), rerun_help);
  }

  FleetReport finish() {
    for (const auto& [run, numbers] : shards_) require_all(numbers, run.second);
    std::vector<std::string> names;
    names.reserve(fleet_.repositories.size());
    for (const RepositoryResult& result : fleet_.repositories) names.push_back(result.name);
    std::sort(names.begin(), names.end());
    if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end())
      throw Error(fmt::format("the repository `{}` is given twice", *twice));
    fleet_.listing_id = listing_id(std::move(names));
    return std::move(fleet_);
  }

 private:
  /// Whether it closes a shard.
  bool add_line(std::string_view line) {
    const TextSource source("", std::string(line));
    const Document document = parse_json(source);
    const Node& node = document.root();
    const std::string& kind = node["kind"].text;
    if (document.problem || !is_one_of(kind, {"finding", "repository", "shard"}))
      throw Error("this line is cut short, or not from `seamlint check --format jsonl`");
    if (kind == "finding") findings_.push_back(read_finding(node));
    if (kind == "repository") fleet_.keep(read_repository(node, std::exchange(findings_, {})));
    if (kind == "shard") close_shard(node);
    return kind == "shard";
  }

  void close_shard(const Node& node) {
    const Shard shard = Shard::parse(node["shard"].text);
    if (!shards_[{node["list"].text, shard.count}].insert(shard.number).second)
      throw Error(fmt::format("shard {} is given twice", shard.text()));
    const std::size_t size = fleet_.size() - std::exchange(size_before_shard_, fleet_.size());
    if (size != number_in(node["repositories"]) || !findings_.empty())
      throw Error(fmt::format("the repositories of shard {} are not all there", shard.text()), rerun_help);
    for (const Node& lint : node["lints"].items()) {
      std::string& description = fleet_.lints[printable(lint["id"].text)];
      if (description.empty()) description = string_in(lint["description"]);
    }
  }

  void require_all(const std::set<std::size_t>& numbers, std::size_t count) const {
    constexpr std::size_t most_named = 20;
    std::vector<std::string> missing;
    for (std::size_t number = 1; number <= count && missing.size() < most_named; ++number) {
      if (!numbers.contains(number)) missing.push_back(Shard{number, count}.text());
    }
    if (missing.empty()) return;
    const std::size_t lacking = count - numbers.size();
    throw Error(
        fmt::format("{} missing: {}{}", lacking == 1 ? "a shard is" : fmt::format("{} shards are", lacking),
                    join(missing, ", "), lacking > missing.size() ? " and more" : ""),
        shards_.size() > 1 ? "these files come from different lists, or different numbers of shards" : "");
  }

  FleetReport fleet_;
  /// Of the repository whose line is still to come.
  std::vector<Finding> findings_;
  std::size_t size_before_shard_ = 0;
  /// By list and number of shards.
  std::map<std::pair<std::string, std::size_t>, std::set<std::size_t>> shards_;
};

}  // namespace

FleetReport merge_json_lines(const std::vector<std::string>& files) {
  Merger merger;
  for (const std::string& file : files) merger.add(file);
  return merger.finish();
}

}  // namespace seamlint::driver
