#pragma once

#include <string_view>

namespace seamlint::driver {

std::string_view product_version();

enum class ExitStatus { passed = 0, failed = 1, not_done = 2 };

}  // namespace seamlint::driver
