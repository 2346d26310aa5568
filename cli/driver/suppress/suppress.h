#pragma once

#include <functional>

#include "cli/driver/project.h"
#include "cli/driver/suppress/accepted.h"

namespace seamlint::driver {

/// Takes out of a report what ignore comments and the file of accepted findings hide.
class Suppressions {
 public:
  /// `current` is the tree under check. `sees` says whether the run covers the `where` of an accepted entry.
  Suppressions(const Project& project, const Repo& current, Report& report,
               std::function<bool(std::string_view where)> sees);

  /// Hides what comments hide. With `audits`, adds a notice for each that is mistaken or unused.
  void apply_comments(bool audits);

  /// Writes the file so that it accepts the findings for which `is_wanted` holds, and keeps the entries that
  /// this run cannot judge.
  void accept(const std::function<bool(const Finding&)>& is_wanted);

  /// Uses up the entry of a finding that is hidden anyway, lest it hide a new finding that reads the same.
  void spend_entry(const Finding& finding) { accepted_.take(report_, finding); }

  /// Hides what the file accepts. With `audits`, adds a notice for each entry that is no longer needed.
  void apply_accepted(bool audits);

 private:
  AcceptedFile read_accepted() const;
  AcceptedFile::Purview purview() const;

  const Project& project_;
  const Repo& current_;
  Report& report_;
  std::function<bool(std::string_view)> sees_;
  AcceptedFile accepted_;
};

}  // namespace seamlint::driver
