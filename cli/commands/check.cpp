#include "cli/driver/check.h"

#include "cli/commands/shared_flags.h"
#include "cli/driver/hook.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_check(const Arguments& arguments) {
  driver::Outputs outputs = outputs_of(arguments);
  outputs.style.is_verbose = arguments.has("--select");
  const driver::CheckRequest request{lint_choice(arguments), tree_choice(arguments), arguments.one("--since"),
                                     arguments.has("--unproven")};
  // A commit is all that is staged, wherever it is made from.
  const std::string whole = request.tree.is_staged ? driver::marked_root(".").value_or(".") : ".";
  return report_on(project_options(arguments, arguments.one("PATH", whole)), outputs,
                   [&](const driver::Project& project) {
                     return driver::check(project, driver::as_pre_commit_means_it(request, project));
                   });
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
  };
  return {"check", "Run the lints over a repository",
          joined({own, tree_flags(), lint_flags(), library_flags(), output_flags(), running_flags()}),
          run_check};
}

}  // namespace seamlint::cli
