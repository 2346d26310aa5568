#include "cli/driver/check.h"

#include "cli/commands/shared_flags.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_check(const Arguments& arguments) {
  const driver::Outputs outputs = outputs_of(arguments);
  const driver::ProjectOptions options = project_options(arguments, arguments.one("PATH", "."));
  const driver::CheckRequest request{lint_choice(arguments), tree_choice(arguments),
                                     arguments.one("--since")};
  return report_on(options, outputs,
                   [&](const driver::Project& project) { return driver::check(project, request); });
}

}  // namespace

Command check_command() {
  const std::vector<Flag> own = {
      {"PATH", "", "Report the findings that touch this file or folder (default: the current folder)"},
      {"--since", "REV",
       "Report only findings that REV did not have, and add the lints that compare the two"},
  };
  return {"check", "Run the lints over a repository",
          joined({own, tree_flags(), lint_flags(), library_flags(), output_flags(), running_flags()}),
          run_check};
}

}  // namespace seamlint::cli
