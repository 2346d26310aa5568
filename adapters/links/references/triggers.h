#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/ci/model.h"

namespace seamlint::references {

/// A GitHub workflow's list of `branches` or `tags` for one event.
struct RefFilter {
  bool admits(std::string_view name) const;
  /// Whether it admits a branch or tag that the repository has. Unknown in a shallow or single-branch clone.
  Truth has_match() const;

  std::string event;
  std::string key;
  /// Of its first entry.
  Span span;
  std::vector<std::string> patterns;
  std::vector<IgnoreList::Rule> rules;
};

std::vector<RefFilter> ref_filters(const ci::Workflow& workflow);

}  // namespace seamlint::references
