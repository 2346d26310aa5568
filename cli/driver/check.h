#pragma once

#include <string>

#include "cli/driver/report.h"
#include "cli/driver/selection.h"
#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

struct KeptLints;

struct CheckRequest {
  LintChoice lints;
  TreeChoice tree;
  /// The revision whose findings are left out, and the baseline of the lints over `Diff`.
  std::string since;
  /// Whether findings that depend on something unknown are shown, and not just counted.
  bool lists_unproven = false;
  /// Where the results of earlier runs on the same project are, if any are kept.
  const KeptLints* kept = nullptr;
};

Report check(const Project& project, const CheckRequest& request);

}  // namespace seamlint::driver
