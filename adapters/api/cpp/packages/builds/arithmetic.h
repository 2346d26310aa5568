#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seamlint::cpp {

/// The value of whole numbers with `+`, `-`, `*` and parentheses, from which builds work out a soname.
/// Nothing for any other text.
std::optional<std::string> calculate(std::string_view expression);

}  // namespace seamlint::cpp
