#include "cli/driver/query.h"

#include "cli/commands/fleet.h"
#include "cli/commands/shared_flags.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_query(const Arguments& arguments) {
  const driver::QueryRequest request{.source = arguments.one("FILE"),
                                     .arguments = arguments.all("--arg"),
                                     .limit = arguments.number("--limit"),
                                     .is_distinct = arguments.has("--distinct"),
                                     .explains = arguments.has("--explain"),
                                     .baseline = arguments.one("--baseline"),
                                     .tree = tree_choice(arguments),
                                     .format = arguments.one("--format", "table")};
  if (const auto listing = listing_of(arguments))
    return driver::query(listing->repositories, project_options(arguments, "."), request);
  std::vector<driver::ProjectOptions> repositories;
  for (const std::string& path : arguments.all("--directory"))
    repositories.push_back(project_options(arguments, path));
  if (repositories.empty()) repositories.push_back(project_options(arguments, "."));
  driver::query(repositories, request);
  return driver::ExitStatus::passed;
}

}  // namespace

Command query_command() {
  const std::vector<Flag> own = {
      {"FILE", "", "A query or lint file, a lint's id, or - for standard input", Flag::Count::required},
      {.name = "--directory",
       .value = "PATH",
       .help = "The repository to query; repeat it for several",
       .count = Flag::Count::repeated,
       .letter = "-C"},
      {"--arg", "NAME=JSON", "Give a variable its value", Flag::Count::repeated},
      {"--limit", "N", "Stop after N rows"},
      {"--distinct", "", "Leave out a row that is equal to an earlier one"},
      {"--explain", "", "Print the plan with the rows at each step, and where they ran out"},
      {"--baseline", "BASELINE", "The revision, folder or archive that `Diff` compares with"},
      {.name = "--format",
       .value = "FORMAT",
       .help = "How to print rows",
       .choices = {"table", "json", "jsonl", "csv"}},
  };
  return {"query", "Print the rows of a query",
          joined({own, tree_flags(), library_flags(), running_flags(), listing_flags()}), run_query};
}

}  // namespace seamlint::cli
