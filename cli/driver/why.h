#pragma once

#include <string>

#include "cli/driver/tree_choice.h"

namespace seamlint::driver {

struct WhyRequest {
  std::string lint;
  TreeChoice tree;
  /// For a lint that compares two trees. One of `semver` has the last release by default.
  std::string baseline;
};

/// What a lint made of each thing that it looked at in the project's scope, as lines of text.
std::string why(const Project& project, const WhyRequest& request);

}  // namespace seamlint::driver
