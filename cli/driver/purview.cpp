#include "cli/driver/purview.h"

#include <algorithm>

#include "base/path.h"
#include "cli/driver/run_lints.h"

namespace seamlint::driver {

bool CheckPurview::operator()(const AcceptedEntry& entry) {
  const ActiveLint& lint =
      *std::ranges::find_if(lints_, [&](const ActiveLint& one) { return one.file->id == entry.lint; });
  const std::string path = entry.path();
  if (!is_within(path, project_.scope()) || !lint.is_on_at(path)) return false;
  const Repo& current = tree_.open(project_.workspace());
  if (current.find(path) != nullptr && !project_.is_linted_by(entry.lint, path)) return false;
  if (project_.workspace().notices().empty()) return true;

  const auto [known, is_new] = has_read_all_.try_emplace(&lint);
  if (is_new) known->second = reads_all_that_it_needs(lint);
  return known->second;
}

bool CheckPurview::reads_all_that_it_needs(const ActiveLint& lint) const {
  // Adapters read only what they are asked for, so in a new workspace each notice is this lint's.
  const Workspace workspace = project_.new_workspace();
  const Repo& current = tree_.open(workspace);
  run_lints({&lint, 1}, {.repos = {&current}}, current);
  return workspace.notices().empty();
}

}  // namespace seamlint::driver
