#pragma once

#include <string>

#include "cli/driver/project.h"

namespace seamlint::driver {

/// Which tree to read, if not the work tree.
struct TreeChoice {
  bool is_staged = false;
  std::string revision;

  bool is_work_tree() const { return !is_staged && revision.empty(); }
  /// A bare repository has `HEAD` in place of a work tree.
  const Repo& open(const Workspace& workspace) const;
};

}  // namespace seamlint::driver
