#pragma once

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/api/cpp/packages/builds/cmake_scope.h"

namespace seamlint::cpp {

/// Whether the condition of an `if` or `elseif` holds with default settings on this platform.
Truth cmake_condition(const manifest::CMakeCommand& command, CMakeScope& scope, const Build& build);

}  // namespace seamlint::cpp
