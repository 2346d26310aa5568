#include "cli/commands/fleet.h"

#include <algorithm>
#include <chrono>

#include "base/disk.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/console.h"
#include "cli/driver/fleet/pool.h"
#include "cli/driver/fleet/worker.h"
#include "cli/driver/progress.h"
#include "cli/report/fleet.h"
#include "engine/compute/dates.h"

namespace seamlint::cli {
namespace {

constexpr std::string_view fleet_section = "Many repositories";

driver::ProjectOptions fleet_options(const Arguments& arguments, const driver::Outputs& outputs = {}) {
  engine::stop_the_clock();
  return for_reports(project_options(arguments, arguments.one("PATH", ".")), outputs);
}

driver::PoolOptions pool_options(const Arguments& arguments) {
  constexpr std::size_t day = 86'400;
  const std::size_t seconds = arguments.number("--repo-timeout").value_or(600);
  if (seconds == 0) throw Error("`--repo-timeout` must be at least 1");
  if (arguments.has("--config") && std::filesystem::is_other(arguments.one("--config")))
    throw Error("each worker reads the policy, so `--config` must name a file and no pipe");
  // All take the same day, however long the run lasts.
  driver::PoolOptions pool{{"check", "--today", engine::current_date()},
                           std::chrono::seconds(std::min(seconds, day))};
  add_all(pool.arguments, arguments.words);
  return pool;
}

driver::ExitStatus check_listed(const driver::Listing& listing, const driver::PoolOptions& pool,
                                const driver::Outputs& outputs) {
  const bool streams = outputs.format == driver::lines_format;
  driver::FleetReport fleet{listing.id, listing.shard};
  const auto show_progress = [&] {
    driver::show_progress(
        fmt::format("{} to go; {}", listing.repositories.size() - fleet.size(), fleet.summary()));
  };
  show_progress();
  driver::check_in_workers(listing.repositories, pool, [&](driver::RepositoryResult result) {
    if (streams) {
      driver::print_report(driver::json_lines(result));
      driver::print_error(driver::failure_line(result));
    }
    streams&& outputs.files.empty() ? fleet.note(result) : fleet.keep(std::move(result));
    show_progress();
  });
  return driver::publish(std::move(fleet), outputs, streams);
}

/// One repository, under the name of its folder.
driver::ExitStatus check_alone(const Arguments& arguments, const driver::CheckRequest& request,
                               const driver::Outputs& outputs) {
  const driver::Project project(fleet_options(arguments, outputs));
  driver::RepositoryResult result = driver::result_of(project, request);
  result.name = project.root().filename();
  driver::FleetReport fleet{driver::listing_id({result.name})};
  fleet.note(result);
  return driver::publish(result.report, outputs, driver::json_lines(result) + driver::closing_line(fleet));
}

}  // namespace

std::vector<Flag> listing_flags() {
  return {
      {.name = "--repos",
       .value = "FILE",
       .help = "Take each repository that this file lists, one on a line",
       .section = fleet_section},
      {.name = "--shard",
       .value = "K/N",
       .help = "Take only the K-th of N parts of them",
       .section = fleet_section},
  };
}

std::optional<driver::Listing> listing_of(const Arguments& arguments) {
  if (!arguments.has("--repos")) {
    for (const Flag& flag : fleet_flags()) {
      if (arguments.has(flag.name)) throw Error(fmt::format("`{}` needs `--repos FILE`", flag.name));
    }
    return std::nullopt;
  }
  refuse_together(arguments, "--repos", {"PATH", "--directory", "--staged", "--accept", "--explain"},
                  "that is about one repository");
  return driver::read_listing(arguments.one("--repos"),
                              driver::Shard::parse(arguments.one("--shard", "1/1")));
}

std::vector<Flag> fleet_flags() {
  const std::vector<Flag> own = {
      {.name = "--repo-timeout",
       .value = "SECONDS",
       .help = "How long one of them may take (default: 600)",
       .section = fleet_section},
      {.name = "--list-repos",
       .help = "Print the names of the shard, and check nothing",
       .section = fleet_section},
  };
  return joined({listing_flags(), own});
}

std::optional<driver::ExitStatus> check_fleet(const Arguments& arguments, const driver::CheckRequest& request,
                                              const driver::Outputs& outputs) {
  const auto threads = parse_integer(environment_value(driver::worker_variable));
  if (threads && arguments.has("--repos")) {
    const driver::ProjectOptions options = fleet_options(arguments);
    set_jobs(static_cast<unsigned>(*threads));
    driver::serve_as_worker(options, request);
    return driver::ExitStatus::passed;
  }
  const std::optional<driver::Listing> listing = listing_of(arguments);
  if (!listing && !outputs.has(driver::lines_format)) return std::nullopt;
  for (const std::string_view name : {"--fix", "--unsafe-fixes", "--diff", "--watch", "--statistics"}) {
    if (arguments.has(name)) throw Error(fmt::format("`{}` goes with neither `--repos` nor `jsonl`", name));
  }
  if (!listing) return check_alone(arguments, request, outputs);
  if (arguments.has("--list-repos")) {
    for (const driver::ListedRepository& repository : listing->repositories)
      driver::print_out(printable_line(repository.name) + "\n");
    return driver::ExitStatus::passed;
  }
  // A mistake of whoever runs this is told once, and not for each repository.
  const driver::ProjectOptions options = fleet_options(arguments);
  for (const auto* patterns : {&request.lints.select, &request.lints.ignore}) {
    for (const std::string& pattern : *patterns) options.policy->library().require(pattern);
  }
  return check_listed(*listing, pool_options(arguments), outputs);
}

}  // namespace seamlint::cli
