#pragma once

#include <string>

#include "adapters/sources/git/history.h"

namespace seamlint::git {

/// Every path that a file has in a commit of `history`, sorted. It builds on an earlier run's result.
Partial<std::string> collect_past_paths(const History& history);

}  // namespace seamlint::git
