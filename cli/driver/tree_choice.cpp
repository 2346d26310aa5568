#include "cli/driver/tree_choice.h"

#include "cli/driver/timings.h"

namespace seamlint::driver {

const Repo& TreeChoice::open(const Workspace& workspace) const {
  if (is_staged && !revision.empty())
    throw Error("`--staged` and `--rev` each name the tree to read", "pass only one");
  const Stopwatch stopwatch("listing files");
  if (!revision.empty() && revision != "HEAD") return workspace.revision(revision);
  if (is_bare_repository(workspace.root())) {
    if (is_staged) throw Error("a bare repository has nothing staged", "leave out `--staged` to read `HEAD`");
    const Repo& head = workspace.revision("HEAD");
    if (workspace.commit_of(head)) return head;
    throw Error("the `HEAD` of this bare repository has no commit", "name a branch with `--rev`");
  }
  return is_staged          ? workspace.staged()
         : revision.empty() ? workspace.work_tree()
                            : workspace.revision(revision);
}

}  // namespace seamlint::driver
