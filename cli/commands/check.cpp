#include "cli/driver/check.h"

#include "base/text.h"
#include "cli/commands/fixing.h"
#include "cli/commands/fleet.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/hook.h"
#include "cli/editor/watch.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus check_or_fix(const Arguments& arguments) {
  driver::Outputs outputs = outputs_of(arguments);
  outputs.style.is_verbose = arguments.has("--select");
  outputs.counts_only = arguments.has("--statistics");
  if (outputs.counts_only && !is_one_of(outputs.format, {"text", "concise", "json"}))
    throw Error("`--statistics` comes as text or as JSON", "write the other format with `--output`");
  const driver::CheckRequest request{lint_choice(arguments), tree_choice(arguments), arguments.one("--since"),
                                     arguments.has("--unproven")};
  if (const auto status = check_fleet(arguments, request, outputs)) return *status;
  // A commit is all that is staged, wherever it is made from.
  const std::string whole = request.tree.is_staged ? driver::marked_root(".").value_or(".") : ".";
  const driver::ProjectOptions options = project_options(arguments, arguments.one("PATH", whole));
  refuse_together(arguments, "--watch", {"--staged", "--rev", "--adapter"},
                  "it follows only the files of the work tree");
  refuse_together(arguments, "--watch", {"--fix", "--diff", "--unsafe-fixes", "--accept"},
                  "that would act on half-typed files");
  if (arguments.has("--watch")) editor::watch(for_reports(options, outputs), request, outputs);
  if (wants_fixes(arguments)) return run_fixes(arguments, options, request, outputs);
  return report_on(options, outputs, [&](const driver::Project& project) {
    return driver::check(project, driver::as_pre_commit_means_it(request, project));
  });
}

driver::ExitStatus run_check(const Arguments& arguments) {
  const driver::ExitStatus status = check_or_fix(arguments);
  const bool is_excused = status == driver::ExitStatus::failed && arguments.has("--exit-zero");
  return is_excused ? driver::ExitStatus::passed : status;
}

}  // namespace

Command check_command() {
  const std::vector<Flag> own = {
      {"PATH", "",
       "Report the findings that touch this file or folder (default: the current folder, or the root with "
       "--staged)"},
      {"--since", "REV",
       "Report only findings that are new since this branch left REV, and add the lints that compare the "
       "two"},
      {"--unproven", "", "Also list, as notes, the findings that depend on something unknown"},
      {"--watch", "", "Keep running, and report again after each change"},
      {"--statistics", "", "Print a count for each lint, in place of the findings"},
      {"--exit-zero", "", "Exit with 0 whatever is found; a run that cannot be done still fails"},
  };
  return {"check", "Run the lints over a repository",
          joined({own, fix_flags(), tree_flags(), lint_flags(), library_flags(), output_flags(),
                  running_flags(), fleet_flags()}),
          run_check};
}

}  // namespace seamlint::cli
