#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace seamlint::engine {

/// `sign` is `+`, `-` or `*`. Nothing on an overflow.
std::optional<std::int64_t> calculate(std::int64_t left, char sign, std::int64_t right);
/// Also with `/`. A fraction is rounded to 15 digits, so that three times 0.1 is 0.3.
std::optional<double> calculate(double left, char sign, double right);

std::optional<double> read_decimal(std::string_view text);
/// A Kubernetes quantity, such as `250m` or `1.5Gi`, in whole units.
std::optional<double> read_quantity(std::string_view text);

}  // namespace seamlint::engine
