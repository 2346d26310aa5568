#include "cli/commands/shared_flags.h"
#include "cli/driver/adapter_trial.h"
#include "cli/driver/cases/runner.h"
#include "cli/report/formats.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_test(const Arguments& arguments) {
  const std::vector<std::string> paths = arguments.all("PATH");
  const driver::Project project(project_options(arguments, paths.empty() ? "." : paths[0]));
  if (arguments.has("--adapter") && paths.empty()) return driver::try_outside_adapters(project);
  driver::TestRequest request{.paths = paths,
                              .only = arguments.all("--only"),
                              .updates = arguments.has("--update"),
                              .forbids_skipping = arguments.has("--no-skip")};
  if (arguments.has("--show")) {
    request.show = [](const driver::Report& report) {
      return driver::text_report(report, {.is_verbose = true}) + "\n";
    };
  }
  return driver::run_cases(project, request);
}

}  // namespace

Command test_command() {
  const std::vector<Flag> own = {
      {"PATH", "", "Case files (*.txtar) or folders of them (default: those of the repository's own lints)",
       Flag::Count::repeated},
      {"--only", "GLOB", "Run only the cases with such a name", Flag::Count::repeated},
      {"--update", "", "Rewrite each case's expectations to what the lints find"},
      {"--show", "", "Print each case's report"},
      {"--no-skip", "", "Fail, and do not skip, a case that needs a newer Cargo"},
  };
  return {"test", "Run lint cases; with --adapter and no PATH, try each field of the adapter",
          joined({own, library_flags(), running_flags()}), run_test};
}

}  // namespace seamlint::cli
