#pragma once

#include <string>
#include <vector>

#include "cli/driver/report.h"

// The findings of `semver` by cause, for the reports that people read.
namespace seamlint::driver {

/// A finding, and those that a reader need not see one by one. All of them have the same outcome.
struct Cause {
  const Finding* finding = nullptr;
  /// Other paths to what it is about, or to something within that.
  std::vector<const Finding*> effects;
  /// The same change to many other items of its module, class or header.
  std::vector<const Finding*> alike;
};

/// In the order of the report. Each finding is in exactly one.
std::vector<Cause> group_by_cause(const Report& report);

/// The items of the first `most` findings in backticks, and how many more there are.
std::string list_items(const std::vector<const Finding*>& findings, std::size_t most);

}  // namespace seamlint::driver
