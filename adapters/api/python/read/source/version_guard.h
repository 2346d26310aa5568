#pragma once

#include <string_view>

#include "adapters/api/python/read/source/scope.h"

namespace seamlint::python_api {

/// How a comparison turns out in an imported module, where it tests `sys.version_info` or `__name__`.
/// Any other may hold and may fail.
Outcomes compare_outcomes(const Expression& left, std::string_view comparison, const Expression& right);

}  // namespace seamlint::python_api
