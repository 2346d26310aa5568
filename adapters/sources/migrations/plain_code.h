#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/doubt.h"

// Python code as a text that formatters and comments do not change.
namespace seamlint::migrations {

/// Also without docstrings and imports. Unknown if it does not parse.
Fact<std::string> plain_python(std::string_view code);

/// The strings within the values that Python `code` assigns to `name`, in any scope.
std::vector<std::string> strings_assigned_to(std::string_view name, std::string_view code);

}  // namespace seamlint::migrations
