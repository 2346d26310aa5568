#pragma once

#include <map>
#include <span>
#include <string>

#include "cli/driver/selection.h"
#include "cli/driver/suppress/accepted.h"
#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

/// Says whether a run of `check` would have reported the finding of an accepted entry, if it were there.
class CheckPurview {
 public:
  CheckPurview(const Project& project, const TreeChoice& tree, std::span<const ActiveLint> lints)
      : project_(project), tree_(tree), lints_(lints) {}

  /// The entry's lint is one of `lints`.
  bool operator()(const AcceptedEntry& entry);

 private:
  bool reads_all_that_it_needs(const ActiveLint& lint) const;

  const Project& project_;
  const TreeChoice& tree_;
  std::span<const ActiveLint> lints_;
  std::map<const ActiveLint*, bool> has_read_all_;
};

}  // namespace seamlint::driver
