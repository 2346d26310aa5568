#include "cli/driver/fleet/result.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "adapters/core/repo/codec.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

struct StoredResult {
  RepositoryResult result;
  std::vector<std::pair<std::string, std::size_t>> checked;
  std::vector<std::pair<std::string, std::size_t>> left_out;

  auto fields() {
    Report& report = result.report;
    return std::tie(result.commit, result.day, result.error, report.findings, report.notices,
                    report.lints_run, report.descriptions, report.ignored, report.accepted,
                    report.preexisting, report.unproven, report.outside, checked, left_out);
  }
};

}  // namespace

std::string RepositoryResult::encoded() const {
  StoredResult stored{*this};
  for (const auto& [noun, number] : report.checked) stored.checked.emplace_back(noun, number);
  for (const auto& [noun, number] : report.left_out) stored.left_out.emplace_back(noun, number);
  return encode(stored);
}

std::optional<RepositoryResult> RepositoryResult::decoded(std::string_view bytes) {
  std::optional<StoredResult> stored = decode<StoredResult>(bytes);
  if (!stored) return std::nullopt;
  for (const auto& [noun, number] : stored->checked) stored->result.report.checked.push_back({noun, number});
  for (const auto& [noun, number] : stored->left_out)
    stored->result.report.left_out.push_back({noun, number});
  return std::move(stored->result);
}

std::string_view RepositoryResult::status_name() const {
  constexpr std::array<std::string_view, 3> names = {"passed", "failed", "error"};
  return names.at(static_cast<std::size_t>(status()));
}

std::size_t RepositoryResult::count(Severity severity) const {
  return std::ranges::count(report.findings, severity, &Finding::severity);
}

void FleetReport::note(const RepositoryResult& result) {
  ++counts[result.status()];
  for (const std::string& lint : result.report.lints_run) lints.try_emplace(lint);
  for (const auto& [lint, description] : result.report.descriptions) lints[lint] = description;
}

void FleetReport::keep(RepositoryResult result) {
  note(result);
  result.report.lints_run = std::vector<std::string>();
  result.report.descriptions.clear();
  repositories.push_back(std::move(result));
}

std::size_t FleetReport::size() const {
  std::size_t total = 0;
  for (const auto& [status, count] : counts) total += count;
  return total;
}

ExitStatus FleetReport::status() const {
  return counts.empty() ? ExitStatus::passed : counts.rbegin()->first;
}

std::string FleetReport::summary() const {
  constexpr std::array<std::string_view, 3> words = {"passed", "failed", "could not be checked"};
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts)
    parts.push_back(fmt::format("{} {}", count, words.at(static_cast<std::size_t>(status))));
  return fmt::format("{} {}{}{}", size(), size() == 1 ? "repository" : "repositories",
                     parts.empty() ? "" : ": ", join(parts, ", "));
}

}  // namespace seamlint::driver
