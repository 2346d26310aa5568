#pragma once

#include <string_view>

#include "adapters/sources/ci/github_scope.h"

namespace seamlint::ci {

/// Whether an `if` reads `matrix` or `inputs`, and so may tell the legs of a job apart.
bool selects_legs(std::string_view condition);

/// Whether the values of this leg are known to let an `if` hold in some run. It reads `==`, `!=`, `!`, `&&`
/// and `||`; a term that reads nothing of the leg, such as a test of the event, may always hold.
bool admits_leg(std::string_view condition, const GithubScope& scope);

}  // namespace seamlint::ci
