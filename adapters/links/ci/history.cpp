#include "adapters/links/ci/history.h"

#include "adapters/sources/git/history.h"

namespace seamlint::ci_links {

Truth matched_earlier(const ci::PathFilter::Pattern& pattern) {
  if (!pattern.glob || pattern.glob->is_odd()) return Truth::unknown;
  const auto& history = pattern.filter->workflow->file->repo().get<git::History>();
  return history.ever_held([&](std::string_view path) { return pattern.glob->matches(path); });
}

}  // namespace seamlint::ci_links
