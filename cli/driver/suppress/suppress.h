#pragma once

#include <functional>

#include "cli/driver/project.h"
#include "cli/driver/suppress/accepted.h"

namespace seamlint::driver {

/// Takes out of a report what ignore comments and the file of accepted findings hide.
class Suppressions {
 public:
  /// `current` is the tree under check. `purview` is asked only about the entries of lints that ran.
  Suppressions(const Project& project, const Repo& current, Report& report, AcceptedFile::Purview purview);

  /// Removes and returns what comments hide. With `audits`, adds a notice for each that is mistaken or
  /// unused.
  std::vector<Finding> apply_comments(bool audits);

  /// Writes the file so that it accepts the findings for which `is_wanted` holds, and keeps the entries that
  /// this run cannot judge.
  void accept(const std::function<bool(const Finding&)>& is_wanted);

  /// Uses up the entries of findings that are hidden anyway, lest they hide new ones that read the same.
  void spend_entries(std::span<const Finding> findings);

  /// Removes and returns what the file accepts. With `audits`, adds a notice for each entry that is no longer
  /// needed.
  std::vector<Finding> apply_accepted(bool audits);

 private:
  AcceptedFile read_accepted() const;
  /// Moves the findings of enforced lints from `hidden` back to the report.
  void restore_enforced(std::vector<Finding>& hidden, std::string_view by_what);
  bool judges(const AcceptedEntry& entry) const;

  const Project& project_;
  const Repo& current_;
  Report& report_;
  AcceptedFile::Purview purview_;
  AcceptedFile accepted_;
};

}  // namespace seamlint::driver
