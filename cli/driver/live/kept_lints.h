#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/once.h"
#include "engine/exec/session.h"
#include "engine/lint/finding.h"

namespace seamlint::driver {

/// What one run of a lint gave.
struct LintResult {
  std::vector<engine::Finding> findings;
  /// Whether it met the end of a shallow clone.
  bool was_cut_short = false;
  /// Set if it is kept. It holds the vertices that the run made, to which other kept values may point.
  std::unique_ptr<engine::Session> session;
};

/// The results of the lints of a project that lives through edits. Each lasts until something changes that it
/// read.
struct KeptLints {
  PureOnceMap<std::string, LintResult> by_id;
  /// Asked before each lint that has to run. If it holds, the check throws `Outdated`.
  std::function<bool()> is_outdated;
};

struct Outdated {};

}  // namespace seamlint::driver
