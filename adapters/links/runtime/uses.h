#pragma once

#include <vector>

#include "adapters/links/runtime/sources.h"

namespace seamlint::runtime {

/// The uses of one role in some sources. A function that hands its parameter to one, up to two calls deep,
/// counts at its caller. A read is required only if it always runs as the program starts.
const std::vector<code::Use>& uses_in(const Sources& sources, code::Role role);

}  // namespace seamlint::runtime
