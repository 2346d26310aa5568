#pragma once

#include <optional>
#include <vector>

#include "cli/commands/command.h"
#include "cli/driver/check.h"
#include "cli/driver/fleet/listing.h"
#include "cli/report/publish.h"

// What `--repos` adds to `check` and `query`.
namespace seamlint::cli {

std::vector<Flag> listing_flags();
/// Nothing without `--repos`. Throws `Error` if it comes with a flag that is about one repository.
std::optional<driver::Listing> listing_of(const Arguments& arguments);

/// Those, and the ones that only `check` has.
std::vector<Flag> fleet_flags();
/// Nothing unless the arguments ask for a report by repository: with `--repos`, or in `jsonl`.
std::optional<driver::ExitStatus> check_fleet(const Arguments& arguments, const driver::CheckRequest& request,
                                              const driver::Outputs& outputs);

}  // namespace seamlint::cli
