#pragma once

#include "adapters/sources/ci/model.h"

// What the git history says about CI.
namespace seamlint::ci_links {

/// Whether the pattern matches a path that any earlier commit held.
Truth matched_earlier(const ci::PathFilter::Pattern& pattern);

}  // namespace seamlint::ci_links
