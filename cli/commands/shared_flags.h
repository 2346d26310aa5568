#pragma once

#include <initializer_list>
#include <vector>

#include "cli/commands/command.h"
#include "cli/driver/selection.h"
#include "cli/driver/tree_choice.h"
#include "cli/report/publish.h"

// Groups of flags that several commands take, each beside the function that reads it.
namespace seamlint::cli {

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> groups);

std::vector<Flag> library_flags();
std::vector<Flag> adapter_flags();
/// `project_options` does this too.
void start_adapters(const Arguments& arguments);
std::vector<Flag> running_flags();
/// Reads both groups, and sets the number of threads.
driver::ProjectOptions project_options(const Arguments& arguments, const std::filesystem::path& path);

std::vector<Flag> tree_flags();
driver::TreeChoice tree_choice(const Arguments& arguments);

std::vector<Flag> lint_flags();
driver::LintChoice lint_choice(const Arguments& arguments);

std::vector<Flag> output_flags();
driver::Outputs outputs_of(const Arguments& arguments);

/// Throws `Error`, with the reason as its help, if `flag` is given with one of the others.
void refuse_together(const Arguments& arguments, std::string_view flag,
                     std::initializer_list<std::string_view> others, std::string_view reason);

/// `options` for a run whose reports go to `outputs`.
driver::ProjectOptions for_reports(driver::ProjectOptions options, const driver::Outputs& outputs);

/// Opens the project, and publishes the report that `work` makes of it. For one call in a process.
driver::ExitStatus report_on(driver::ProjectOptions options, const driver::Outputs& outputs,
                             const std::function<driver::Report(const driver::Project&)>& work);

}  // namespace seamlint::cli
