#include "adapters/api/cpp/packages/builds/arithmetic.h"

#include <algorithm>
#include <cstdint>

#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// Its numbers are unsigned, so that they wrap around.
class Calculator {
 public:
  explicit Calculator(std::string_view text) : rest_(text) {}

  std::optional<std::string> run() {
    const auto value = static_cast<std::int64_t>(sum());
    return is_valid_ && trim(rest_).empty() ? std::optional(std::to_string(value)) : std::nullopt;
  }

 private:
  bool take(char sign) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::uint64_t sum() {
    for (std::uint64_t value = product();;) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  std::uint64_t product() {
    std::uint64_t value = factor();
    while (take('*')) value *= factor();
    return value;
  }

  std::uint64_t factor() {
    if (take('(')) {
      const std::uint64_t value = sum();
      is_valid_ = take(')') && is_valid_;
      return value;
    }
    const std::string_view digits(rest_.begin(), std::ranges::find_if_not(rest_, is_digit));
    rest_.remove_prefix(digits.size());
    const auto number = parse_integer(digits);
    is_valid_ = is_valid_ && number;
    return number.value_or(0);
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

}  // namespace

std::optional<std::string> calculate(std::string_view expression) {
  constexpr std::size_t longest = 200;
  return expression.size() <= longest ? Calculator(expression).run() : std::nullopt;
}

}  // namespace seamlint::cpp
