#pragma once

#include <vector>

#include "adapters/api/cpp/pair/comparison.h"

namespace seamlint::cpp_api {

/// What keeps the comparison from being whole: one diagnostic for each root cause.
std::vector<Diagnostic> undecided_parts(const Comparison& comparison);

}  // namespace seamlint::cpp_api
