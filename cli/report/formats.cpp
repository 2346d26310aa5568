#include "cli/report/formats.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.h"
#include "cli/driver/identity.h"

namespace seamlint::driver {
namespace {

std::string list_tallies(const std::vector<Tally>& tallies) {
  std::vector<std::string> parts;
  for (const Tally& tally : tallies) {
    if (tally.count > 0) parts.push_back(plural(tally.count, tally.noun));
  }
  return join(parts, ", ");
}

std::string count_findings(const Report& report) {
  std::vector<Tally> tallies = {
      {"error"}, {"covered break"}, {"warning"}, {report.is_semver ? "addition" : "note"}};
  for (const Finding& finding : report.findings) {
    const bool is_error = finding.severity == Severity::error;
    ++tallies[is_error ? (finding.is_covered ? 1 : 0) : (finding.severity == Severity::warning ? 2 : 3)]
          .count;
  }
  std::string text = list_tallies(tallies);
  if (text.empty()) text = report.is_semver ? "no changes found" : "no findings";

  std::vector<std::string> hidden;
  if (report.outside > 0) hidden.push_back(fmt::format("{} outside the checked path", report.outside));
  if (report.preexisting > 0) hidden.push_back(fmt::format("{} not new", report.preexisting));
  if (report.unproven > 0) hidden.push_back(fmt::format("{} unproven", report.unproven));
  if (report.accepted > 0) hidden.push_back(fmt::format("{} accepted", report.accepted));
  if (report.ignored > 0) hidden.push_back(fmt::format("{} ignored by a comment", report.ignored));
  return hidden.empty() ? text : fmt::format("{} (not shown: {})", text, join(hidden, ", "));
}

/// The last line of a run on several packages.
std::string overall_verdict(const Report& report) {
  const bool fails = report.status() == ExitStatus::failed;
  std::vector<std::string_view> names;
  for (const PackageVerdict& package : report.packages) {
    if (fails ? package.fails : !package.is_complete) names.push_back(package.name);
  }
  const std::string all = plural(report.packages.size(), "package");
  if (names.empty()) return fails ? "failed: a finding fails" : "passed: all " + all;
  return fmt::format("{}: {} of {} ({})", fails ? "failed" : "incomplete", names.size(), all,
                     join(names, ", "));
}

/// FNV-1a, since a fingerprint must be the same in every build.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::vector<std::string> summary_lines(const Report& report) {
  std::vector<std::string> lines;
  const Tally& whole = report.checked.front();
  const std::string parts = list_tallies({report.checked.begin() + 1, report.checked.end()});
  lines.push_back(fmt::format("ran {} on {}{}{}", plural(report.lints_run.size(), "lint"),
                              plural(whole.count, whole.noun), parts.empty() ? "" : ", among them ", parts));
  for (const PackageVerdict& package : report.packages) {
    if (!package.summary.empty()) lines.push_back(fmt::format("{}: {}", package.name, package.summary));
    lines.push_back(
        fmt::format("{}: the baseline is {}, {}", package.name, package.baseline, package.baseline_reason));
  }
  if (const std::string left_out = list_tallies(report.left_out); !left_out.empty()) {
    lines.push_back(left_out + " not checked");
  }
  lines.push_back(count_findings(report));
  for (const PackageVerdict& package : report.packages) {
    lines.push_back(fmt::format("{}: {}", package.title(), package.verdict));
  }
  if (report.packages.size() > 1) lines.push_back(overall_verdict(report));
  return lines;
}

std::vector<std::string> detail_lines(const Finding& finding) {
  std::vector<std::string> lines = {finding.message};
  for (const Remark& other : finding.related) lines.push_back(other.text());
  if (!finding.witness.empty()) lines.push_back("witness: " + finding.witness);
  if (!finding.help.empty()) lines.push_back("help: " + finding.help);
  return lines;
}

std::vector<std::string> fingerprints(const Report& report) {
  std::map<std::string, std::size_t> seen;
  std::vector<std::string> prints;
  for (const Finding& finding : report.findings) {
    // Not the message, which a later release may reword.
    const std::vector<std::string>& lines = finding.place.excerpt.lines;
    const std::string subject =
        finding.item.empty() && !lines.empty() ? without_patch_versions(trim(lines[0])) : finding.item;
    const std::string key =
        fmt::format("{}\n{}\n{}", finding.lint, report.checkout_path(finding.place), subject);
    prints.push_back(fmt::format("{:016x}", stable_hash(fmt::format("{}\n{}", key, seen[key]++))));
  }
  return prints;
}

std::vector<std::size_t> worst_first(const Report& report) {
  std::vector<std::size_t> order(report.findings.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
    return std::pair(report.findings[right].level(), left) < std::pair(report.findings[left].level(), right);
  });
  return order;
}

std::string uri_of(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool is_plain = is_word_char(c) || c == '/' || c == '.' || c == '-' || c == '~';
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string shortened(std::string_view text, std::size_t limit) {
  if (count_code_points(text) <= limit) return std::string(text);
  return fmt::format("{}...", first_code_points(text, limit - 3));
}

}  // namespace seamlint::driver
