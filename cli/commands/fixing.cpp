#include "cli/commands/fixing.h"

#include <fmt/format.h>

#include "base/reads.h"
#include "base/text.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/console.h"
#include "cli/driver/fix/fixer.h"

namespace seamlint::cli {

std::vector<Flag> fix_flags() {
  return {
      {"--fix", "", "Apply the safe fixes, and report what is left"},
      {"--unsafe-fixes", "", "With --fix or --diff, also take the first fix of each other finding"},
      {"--diff", "", "Print the fixes as a patch, and write nothing"},
  };
}

bool wants_fixes(const Arguments& arguments) {
  if (!arguments.has("--fix") && !arguments.has("--diff")) {
    if (arguments.has("--unsafe-fixes"))
      throw Error("`--unsafe-fixes` alone does nothing", "add `--fix` or `--diff`");
    return false;
  }
  const std::string_view flag = arguments.has("--diff") ? "--diff" : "--fix";
  refuse_together(arguments, flag, {"--staged", "--rev"}, "fixes are for the files of the work tree");
  refuse_together(arguments, flag, {"--accept"}, "fix first, and then accept what is left");
  refuse_together(arguments, "--diff", {"--format", "--output", "--statistics"},
                  "it prints a patch, and no report");
  return true;
}

driver::ExitStatus run_fixes(const Arguments& arguments, const driver::ProjectOptions& options,
                             const driver::CheckRequest& request, const driver::Outputs& outputs) {
  start_recording_reads();
  driver::LiveProject project(for_reports(options, outputs), request);
  driver::Fixer fixer(project, arguments.has("--unsafe-fixes"));
  if (!arguments.has("--diff")) {
    const driver::Report left = fixer.write();
    driver::print_error(fixer.summary("applied") + "\n");
    return driver::publish(left, outputs);
  }

  const std::string patch = fixer.patch();
  driver::print_report(patch);
  for (const driver::Remark& refusal : fixer.refusals())
    driver::print_error(fmt::format("notice: {}\n", printable(refusal.text())));
  driver::print_error(fixer.summary("would apply") + "\n");
  const std::vector<Error>& broken = project.project().library().problems();
  if (!broken.empty()) throw Error(broken.front());
  return patch.empty() ? driver::ExitStatus::passed : driver::ExitStatus::failed;
}

}  // namespace seamlint::cli
