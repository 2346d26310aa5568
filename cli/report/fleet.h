#pragma once

#include <string>
#include <vector>

#include "cli/driver/fleet/result.h"
#include "cli/report/publish.h"

// The reports on many repositories.
namespace seamlint::driver {

/// A line for each finding, and then one for the repository.
std::string json_lines(const RepositoryResult& result);
/// The line that closes a shard.
std::string closing_line(const FleetReport& fleet);

/// Throws `Error` if a shard is missing, cut short or given twice.
FleetReport merge_json_lines(const std::vector<std::string>& files);

std::string fleet_json(const FleetReport& fleet);

/// For standard error. Empty for a repository that was checked.
std::string failure_line(const RepositoryResult& result);

/// Writes each report that is asked for, and gives the run's exit status. With `has_streamed`, standard
/// output lacks only its closing line.
ExitStatus publish(FleetReport fleet, const Outputs& outputs, bool has_streamed = false);

}  // namespace seamlint::driver
