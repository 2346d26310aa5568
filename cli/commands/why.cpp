#include "cli/driver/why.h"

#include "base/text.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/console.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_why(const Arguments& arguments) {
  driver::ProjectOptions options = project_options(arguments, arguments.one("PATH", "."));
  if (!tree_choice(arguments).is_work_tree() && !exists(options.path)) {
    const std::filesystem::path named = weakly_canonical(absolute(options.path));
    for (options.path = named; !exists(options.path);) options.path = options.path.parent_path();
    options.absent_part = without_suffix(named.lexically_relative(options.path).native(), "/");
  }
  const driver::Project project(options);
  driver::print_report(
      driver::why(project, {arguments.one("ID"), tree_choice(arguments), arguments.one("--baseline")}));
  return driver::ExitStatus::passed;
}

}  // namespace

Command why_command() {
  const std::vector<Flag> own = {
      {"ID", "", "A lint's id", Flag::Count::required},
      {"PATH", "", "The file or folder to explain (default: the current folder)"},
      {"--baseline", "BASELINE", "The revision, folder or archive, for a lint that compares two trees"},
  };
  return {"why", "Say what a lint made of each thing that it looked at",
          joined({own, tree_flags(), library_flags(), running_flags()}), run_why};
}

}  // namespace seamlint::cli
