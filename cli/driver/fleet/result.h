#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/driver/fleet/listing.h"
#include "cli/driver/report.h"

namespace seamlint::driver {

/// What `check` made of one repository of many.
struct RepositoryResult {
  std::string name;
  /// Empty where there is none.
  std::string commit;
  std::string day;
  /// Why it was not checked, or not by every lint. Empty if it was.
  std::string error;
  Report report;

  ExitStatus status() const { return error.empty() ? report.status() : ExitStatus::not_done; }
  /// `passed`, `failed` or `error`.
  std::string_view status_name() const;
  std::size_t count(Severity severity) const;

  /// As bytes, within one build.
  std::string encoded() const;
  static std::optional<RepositoryResult> decoded(std::string_view bytes);
};

/// What a worker sends for one repository.
struct WorkerAnswer {
  /// A `RepositoryResult`, encoded.
  std::string result;
  std::uint64_t peak_bytes = 0;

  auto fields() { return std::tie(result, peak_bytes); }
};

/// A shard, or several that were merged.
struct FleetReport {
  std::string listing_id;
  Shard shard;
  /// How many repositories there are with each status.
  std::map<ExitStatus, std::size_t> counts;
  /// Each lint that ran anywhere, with its description if it has a finding.
  std::map<std::string, std::string> lints;
  /// Empty if they were written out as they came.
  std::vector<RepositoryResult> repositories;

  /// Adds it to the counts and the lints.
  void note(const RepositoryResult& result);
  void keep(RepositoryResult result);
  std::size_t size() const;
  ExitStatus status() const;
  /// Such as "3 repositories: 2 passed, 1 failed".
  std::string summary() const;
};

}  // namespace seamlint::driver
