#include "cli/editor/watch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "base/reads.h"
#include "base/text.h"
#include "cli/driver/console.h"
#include "cli/driver/timings.h"
#include "cli/editor/watched_project.h"

namespace seamlint::editor {
namespace {

using namespace std::chrono_literals;

/// A line for each finding of `report` that `other` lacks, wherever its lines have moved.
std::string lines_not_in(const driver::Report& report, const driver::Report& other, std::string_view mark) {
  const auto key_of = [](const driver::Finding& one) {
    return std::tuple(one.lint, one.place.path, one.message);
  };
  std::map<std::tuple<std::string, std::string, std::string>, int> spare;
  for (const driver::Finding& finding : other.findings) ++spare[key_of(finding)];
  std::string lines;
  for (const driver::Finding& finding : report.findings) {
    if (spare[key_of(finding)]-- <= 0) lines += fmt::format("{}: {}\n", mark, concise_line(report, finding));
  }
  return lines;
}

/// A save or a switch of branches comes as a burst of events.
void wait_for_change(WatchedProject& project) {
  const std::array descriptors{project.descriptor()};
  project.take_changes();
  while (!project.live().update()) {
    wait_for_input(descriptors, -1ms);
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    do {
      project.take_changes();
    } while (wait_for_input(descriptors, 50ms) && std::chrono::steady_clock::now() < deadline);
  }
}

}  // namespace

void watch(const driver::ProjectOptions& options, const driver::CheckRequest& request,
           const driver::Outputs& outputs) {
  start_recording_reads();
  WatchedProject project(options, request);
  const bool is_for_people = is_one_of(outputs.format, {"text", "concise"});
  std::optional<driver::Report> earlier;
  for (;; wait_for_change(project)) {
    const bool clears = is_for_people && driver::is_terminal(STDOUT_FILENO);
    try {
      driver::Report report = project.check();
      if (clears) driver::print_out("\x1b[H\x1b[2J");
      publish(report, outputs);
      if (earlier) {
        const std::string marks =
            lines_not_in(*earlier, report, "fixed") + lines_not_in(report, *earlier, "new");
        is_for_people ? driver::print_out(marks) : driver::print_error(marks);
      }
      earlier = std::move(report);
    } catch (const Error& error) {
      driver::print_error(error.render());
    }
    driver::flush_out();
    driver::print_error(driver::timings_table() + "watching for changes; Ctrl-C ends it\n");
  }
}

}  // namespace seamlint::editor
