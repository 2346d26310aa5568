#include "engine/compute/numbers.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace seamlint::engine {
namespace {

constexpr auto quantity_suffixes = std::to_array<std::pair<std::string_view, double>>({
    {"n", 1e-9},
    {"u", 1e-6},
    {"m", 1e-3},
    {"k", 1e3},
    {"M", 1e6},
    {"G", 1e9},
    {"T", 1e12},
    {"P", 1e15},
    {"E", 1e18},
    {"Ki", 0x1p10},
    {"Mi", 0x1p20},
    {"Gi", 0x1p30},
    {"Ti", 0x1p40},
    {"Pi", 0x1p50},
    {"Ei", 0x1p60},
});

}  // namespace

std::optional<std::int64_t> calculate(std::int64_t left, char sign, std::int64_t right) {
  std::int64_t result = 0;
  const bool overflows = sign == '+'   ? __builtin_add_overflow(left, right, &result)
                         : sign == '-' ? __builtin_sub_overflow(left, right, &result)
                                       : __builtin_mul_overflow(left, right, &result);
  return overflows ? std::nullopt : std::optional(result);
}

std::optional<double> calculate(double left, char sign, double right) {
  if (sign == '/' && right == 0) return std::nullopt;
  const double result = sign == '+'   ? left + right
                        : sign == '-' ? left - right
                        : sign == '*' ? left * right
                                      : left / right;
  if (!std::isfinite(result)) return std::nullopt;
  return result == std::trunc(result) ? result : read_decimal(fmt::format("{:.15g}", result));
}

std::optional<double> read_decimal(std::string_view text) {
  const std::string_view digits = without_prefix(trim(text), "+");
  double number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && stop == std::to_address(digits.end()) && std::isfinite(number)
             ? std::optional(number)
             : std::nullopt;
}

std::optional<double> read_quantity(std::string_view text) {
  text = trim(text);
  for (const auto& [suffix, factor] : quantity_suffixes) {
    if (!text.ends_with(suffix)) continue;
    const std::optional<double> number = read_decimal(without_suffix(text, suffix));
    return number ? calculate(*number, '*', factor) : std::nullopt;
  }
  return read_decimal(text);
}

}  // namespace seamlint::engine
