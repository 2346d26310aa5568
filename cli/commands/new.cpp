#include "cli/commands/shared_flags.h"
#include "cli/driver/adapter_stub.h"
#include "cli/driver/scaffold.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_new(const Arguments& arguments) {
  if (arguments.has("ID") == arguments.has("--adapter")) {
    throw Error("`new` takes a lint's id or `--adapter SCHEMA`",
                "for example, `seamlint new team/image-unpinned`");
  }
  if (arguments.has("ID")) {
    driver::write_new_lint(driver::Project(project_options(arguments, ".")), arguments.one("ID"));
  } else {
    driver::write_adapter_stub(arguments.one("--adapter"));
  }
  return driver::ExitStatus::passed;
}

}  // namespace

Command new_command() {
  return {"new",
          "Start a lint, with its cases, in .seamlint/lints; or an outside adapter",
          {{"ID", "", "GROUP/NAME, such as team/image-unpinned"},
           {"--adapter", "SCHEMA", "Write a Python adapter beside this .graphql file"}},
          run_new};
}

}  // namespace seamlint::cli
