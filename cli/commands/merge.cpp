#include "cli/commands/shared_flags.h"
#include "cli/report/fleet.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_merge(const Arguments& arguments) {
  if (!arguments.has("FILE")) throw Error("there is no file to merge", "see `seamlint merge --help`");
  const driver::Outputs outputs = outputs_of(arguments);
  return driver::publish(driver::merge_json_lines(arguments.all("FILE")), outputs);
}

}  // namespace

Command merge_command() {
  const std::vector<Flag> own = {
      {"FILE", "", "What `check --format jsonl` wrote for each shard", Flag::Count::repeated},
      {"--verbose", "", "List every warning, however many a lint has"},
  };
  return {"merge", "Join the results of shards into one report", joined({own, output_flags()}), run_merge};
}

}  // namespace seamlint::cli
