#include "cli/driver/describe.h"

#include "base/embedded.h"
#include "cli/commands/shared_flags.h"
#include "cli/driver/console.h"

namespace seamlint::cli {
namespace {

driver::ExitStatus run_list(const Arguments& arguments) {
  const driver::Project project(project_options(arguments, "."));
  driver::print_out(driver::list_lints(project, arguments.all("LINTS"), arguments.one("--format")));
  return driver::ExitStatus::passed;
}

driver::ExitStatus run_explain(const Arguments& arguments) {
  driver::print_out(
      driver::explain_lint(driver::Project(project_options(arguments, ".")), arguments.one("ID")));
  return driver::ExitStatus::passed;
}

driver::ExitStatus run_schema(const Arguments& arguments) {
  start_adapters(arguments);
  driver::print_out(arguments.has("--settings")
                        ? std::string(embedded_text("cli/driver/settings/settings.schema.json"))
                        : driver::describe_schema(arguments.one("TYPE")));
  return driver::ExitStatus::passed;
}

}  // namespace

Command list_command() {
  const std::vector<Flag> own = {
      {"LINTS", "", "Only these ids, groups or globs", Flag::Count::repeated},
      {.name = "--format",
       .value = "FORMAT",
       .help = "How to print them",
       .choices = {"text", "json", "markdown"}},
  };
  return {"list", "List the lints, built in and the repository's own", joined({own, library_flags()}),
          run_list};
}

Command explain_command() {
  const std::vector<Flag> own = {{"ID", "", "Such as python/image-version-mismatch", Flag::Count::required}};
  return {"explain", "Show a lint's page and its query", joined({own, library_flags()}), run_explain};
}

Command schema_command() {
  const std::vector<Flag> own = {
      {"TYPE", "", "Print only this type, and how a query reaches it"},
      {"--settings", "", "Print the JSON Schema of seamlint.toml instead"},
  };
  return {"schema", "Print the schema that queries are written against", joined({own, adapter_flags()}),
          run_schema};
}

}  // namespace seamlint::cli
