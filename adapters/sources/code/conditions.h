#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seamlint::code {

/// Without white space, and with one kind of quote, so that two spellings of an expression are equal.
std::string squeezed(std::string_view expression);

/// The expressions, `squeezed`, of which any one being unset or empty makes a condition true: `a` and `b` for
/// `!a || b == ""`.
std::vector<std::string> tested_for_absence(std::string_view condition);

}  // namespace seamlint::code
