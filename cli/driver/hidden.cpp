#include "cli/driver/hidden.h"

#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/since.h"
#include "cli/driver/suppress/accepted.h"
#include "cli/driver/suppress/comments.h"

namespace seamlint::driver {
namespace {

std::string accepted_text(const Project& project) {
  const auto source = project.steering_files().read(std::string(accepted_file_path));
  return source != nullptr ? std::string(source->text()) : "";
}

}  // namespace

std::vector<Finding> hidden_by_new_comments(std::vector<Finding> ignored, std::vector<Finding> preexisting,
                                            const Project& project, std::span<const ActiveLint> lints,
                                            const Diff& diff) {
  IgnoreComments before(*diff.baseline);
  IgnoreComments now(*diff.current);
  std::erase_if(ignored, [&](const Finding& finding) {
    return !finding.touches([&](const Place& place) { return now.has_more_than(before, place.path); });
  });
  if (ignored.empty()) return {};

  // The findings that are in plain sight claim their older selves first.
  add_all(preexisting, ignored);
  drop_preexisting(preexisting, baseline_findings(project, lints, preexisting, *diff.baseline), diff);
  return preexisting;
}

std::unique_ptr<const Project> as_steered_by(const Project& project, const Repo& baseline) {
  ProjectOptions options = project.options();
  options.steered_by = &baseline;
  options.broken_lints = BrokenLints::unnoticed;
  const Project unchecked(options);
  if (unchecked.settings().content == project.settings().content &&
      unchecked.library().added_files() == project.library().added_files() &&
      accepted_text(unchecked) == accepted_text(project)) {
    return nullptr;
  }
  options.broken_lints = BrokenLints::set_aside;
  return std::make_unique<Project>(options);
}

Remark notice_of_hidden(const Finding& finding, std::string_view what) {
  return {finding.place, fmt::format("this change {} {}[{}]: {}", what, name_of(finding.severity),
                                     finding.lint, finding.message)};
}

}  // namespace seamlint::driver
