#include "base/text.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/console.h"
#include "cli/report/map_formats.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_map(const Arguments& arguments) {
  driver::ProjectOptions options = project_options(arguments, arguments.one("PATH", "."));
  options.broken_lints = driver::BrokenLints::unnoticed;
  const driver::Project project(options);
  const driver::LinkMap map = driver::map_links(project, tree_choice(arguments));
  driver::print_out(driver::render_map(map, arguments.one("--format", "text")));
  driver::flush_out();
  for (const driver::Remark& notice : map.notices)
    driver::print_error(fmt::format("notice: {}\n", printable(notice.text())));
  return driver::ExitStatus::passed;
}

}  // namespace

Command map_command() {
  const std::vector<Flag> own = {
      {"PATH", "", "Show what touches this file or folder (default: the current folder)"},
      {.name = "--format",
       .value = "FORMAT",
       .help = "How to draw it",
       .choices = {"text", "json", "mermaid", "dot"}},
  };
  return {"map", "Show which builds, Dockerfiles, packages and containers are linked, and the loose ends",
          joined({own, tree_flags(), running_flags()}), run_map};
}

}  // namespace seamlint::cli
