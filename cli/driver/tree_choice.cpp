#include "cli/driver/tree_choice.h"

#include "cli/driver/timings.h"

namespace seamlint::driver {

const Repo& TreeChoice::open(const Project& project) const {
  if (is_staged && !revision.empty())
    throw Error("`--staged` and `--rev` each name the tree to read", "pass only one");
  const Stopwatch stopwatch("listing files");
  const Workspace& workspace = project.workspace();
  return is_staged          ? workspace.staged()
         : revision.empty() ? workspace.work_tree()
                            : workspace.revision(revision);
}

}  // namespace seamlint::driver
