#include "cli/commands/shared_flags.h"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/catalog/catalog.h"
#include "base/lists.h"
#include "cli/driver/console.h"
#include "cli/driver/timings.h"
#include "engine/compute/dates.h"

namespace seamlint::cli {

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> groups) {
  std::vector<Flag> all;
  for (const std::vector<Flag>& group : groups) add_all(all, group);
  return all;
}

std::vector<Flag> library_flags() {
  return joined({{{"--config", "FILE", "Lay the repository's settings on this policy"},
                  {"--lints", "FOLDER", "Also load the lints in this folder", Flag::Count::repeated}},
                 adapter_flags()});
}

std::vector<Flag> adapter_flags() {
  return {
      {"--adapter", "COMMAND", "Start a program that adds to the schema", Flag::Count::repeated},
      {"--adapter-timeout", "SECONDS", "How long it may take for one answer (default: 60)"},
  };
}

void start_adapters(const Arguments& arguments) {
  if (!outside_adapters().empty()) return;
  const std::chrono::seconds time_limit(
      std::min<std::size_t>(arguments.number("--adapter-timeout").value_or(60), 86'400));
  for (const std::string& command : arguments.all("--adapter")) add_outside_adapter(command, time_limit);
}

std::vector<Flag> running_flags() {
  return {
      {"--no-cache", "", "Neither read nor write the cache"},
      {"--cache-dir", "FOLDER", "Keep the cache here, and not in $XDG_CACHE_HOME/seamlint"},
      {.name = "--jobs",
       .value = "N",
       .help = "Work on N threads (default: one for each core)",
       .letter = "-j"},
      {"--today", "DATE", "Take this day, such as 2030-01-31, for today"},
      {"--timings", "", "Print where the time went"},
  };
}

driver::ProjectOptions project_options(const Arguments& arguments, const std::filesystem::path& path) {
  constexpr std::size_t most_jobs = 1024;
  if (const auto count = arguments.number("--jobs")) set_jobs(std::min(*count, most_jobs));
  if (arguments.has("--timings")) driver::enable_timings();
  if (arguments.has("--today")) engine::set_current_date(arguments.one("--today"));
  start_adapters(arguments);
  driver::ProjectOptions options{.path = path, .lint_folders = arguments.all("--lints")};
  if (arguments.has("--config") || arguments.has("--repos")) {
    options.policy = std::make_shared<driver::Policy>(arguments.one("--config"), options.lint_folders);
    options.lint_folders.clear();
  }
  if (arguments.has("--no-cache")) return options;
  options.cache_directory =
      arguments.has("--cache-dir")
          ? options.destinations.emplace_back(std::filesystem::absolute(arguments.one("--cache-dir")))
          : driver::default_cache_directory();
  return options;
}

std::vector<Flag> tree_flags() {
  return {
      {"--staged", "", "Read git's index, and not the work tree"},
      {"--rev", "REV", "Read a revision, and not the work tree"},
  };
}

driver::TreeChoice tree_choice(const Arguments& arguments) {
  return {.is_staged = arguments.has("--staged"), .revision = arguments.one("--rev")};
}

std::vector<Flag> lint_flags() {
  return {
      {"--select", "LINTS", "Run only these lints: ids, groups or globs", Flag::Count::comma_separated},
      {"--ignore", "LINTS", "Do not run these lints", Flag::Count::comma_separated},
      {.name = "--fail-on",
       .value = "LEVEL",
       .help = "The lowest severity that fails",
       .choices = {"error", "warning"}},
      {"--accept", "", "Record the findings in .seamlint/accepted.txt, so that only new ones are reported"},
  };
}

driver::LintChoice lint_choice(const Arguments& arguments) {
  return {.select = arguments.all("--select"),
          .ignore = arguments.all("--ignore"),
          .fail_on = engine::level_named<engine::Severity>(arguments.one("--fail-on")),
          .accepts = arguments.has("--accept")};
}

std::vector<Flag> output_flags() {
  return {
      {.name = "--format",
       .value = "FORMAT",
       .help = "The report on standard output",
       .choices = driver::report_format_names()},
      {.name = "--output",
       .value = "FORMAT=FILE",
       .help = "Also write a report to a file",
       .count = Flag::Count::repeated,
       .letter = "-o"},
      {.name = "--color",
       .value = "WHEN",
       .help = "When to colour text",
       .choices = {"auto", "always", "never"}},
  };
}

driver::Outputs outputs_of(const Arguments& arguments) {
  driver::Outputs outputs{.format = arguments.one("--format", "text"),
                          .style = {.has_color = driver::wants_color(arguments.one("--color")),
                                    .is_verbose = arguments.has("--verbose")}};
  for (const std::string& file : arguments.all("--output"))
    outputs.files.push_back(driver::parse_report_file(file));
  return outputs;
}

void refuse_together(const Arguments& arguments, std::string_view flag,
                     std::initializer_list<std::string_view> others, std::string_view reason) {
  for (const std::string_view other : others) {
    if (arguments.has(flag) && arguments.has(other))
      throw Error(fmt::format("`{}` does not go with `{}`", flag, other), std::string(reason));
  }
}

driver::ProjectOptions for_reports(driver::ProjectOptions options, const driver::Outputs& outputs) {
  for (const driver::ReportFile& file : outputs.files) options.destinations.push_back(file.path);
  options.broken_lints = driver::BrokenLints::set_aside;
  return options;
}

driver::ExitStatus report_on(driver::ProjectOptions options, const driver::Outputs& outputs,
                             const std::function<driver::Report(const driver::Project&)>& work) {
  if (outputs.has(driver::lines_format)) throw Error("this report has no `jsonl` form", "ask for `json`");
  engine::stop_the_clock();
  // Never destroyed: freeing the graph of a large tree would take a tenth of the run.
  static const auto& project = *new driver::Project(for_reports(std::move(options), outputs));
  const driver::Report report = work(project);
  project.workspace().save_cache();
  return driver::publish(report, outputs);
}

}  // namespace seamlint::cli
