#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include "adapters/sources/helm/functions/function.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

template <class Number, class... Base>
Number number_or_zero(std::string_view text, Base... base) {
  text = without_prefix(text, "+");
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return failure == std::errc() && end == text.data() + text.size() ? number : Number{};
}

double to_real(const Value& value) {
  if (value.is_string()) return number_or_zero<double>(value.chars());
  return value.is_number() ? value.number() : static_cast<double>(to_integer(value));
}

/// A number that is only converted still lies where it is set.
Value converted(const Call& call, Value number) {
  number.origin =
      call[0].is_string() && call[0].text->runs.size() == 1 ? call[0].text->runs[0].value : call[0].origin;
  return number;
}

/// As in Go, a result that is too large wraps around.
template <class Combine>
Value fold_wrapping(const Call& call, Combine combine) {
  std::uint64_t result = call.arguments.empty() ? 0 : to_integer(call[0]);
  for (std::size_t index = 1; index < call.arguments.size(); ++index)
    result = combine(result, static_cast<std::uint64_t>(to_integer(call[index])));
  return Value::of_int64(static_cast<std::int64_t>(result));
}

/// Sprig computes with decimals, so that 0.1 and 0.2 make 0.3.
template <class Combine>
Value fold_decimals(const Call& call, Combine combine) {
  double result = call.arguments.empty() ? 0 : to_real(call[0]);
  for (std::size_t index = 1; index < call.arguments.size(); ++index)
    result = combine(result, to_real(call[index]));
  if (!std::isfinite(result)) throw CallFailure{"it divides by zero"};
  return Value::of(number_or_zero<double>(fmt::format("{:.15g}", result)));
}

Value divided(const Call& call, bool wants_rest) {
  const std::int64_t divisor = to_integer(call[1]);
  if (divisor == 0) throw CallFailure{"it divides by zero"};
  if (divisor == -1) return wants_rest ? Value::of_int64(0) : fold_wrapping(call, std::multiplies());
  return Value::of_int64(wants_rest ? to_integer(call[0]) % divisor : to_integer(call[0]) / divisor);
}

Value rounded(const Call& call) {
  const double scale = std::pow(10.0, call[1].number());
  return Value::of(std::round(to_real(call[0]) * scale) / scale);
}

Value largest(const Call& call) {
  return Value::of_int64(to_integer(std::ranges::max(call.arguments, {}, to_integer)));
}

}  // namespace

std::int64_t to_integer(const Value& value) {
  constexpr double limit = 9e18;
  if (value.kind == Value::Kind::integer) return value.integer;
  if (value.kind == Value::Kind::real)
    return std::abs(value.real) < limit ? static_cast<std::int64_t>(value.real) : 0;
  if (value.kind == Value::Kind::boolean) return value.boolean ? 1 : 0;
  const std::string_view digits = before(value.chars(), ".");
  if (!std::ranges::all_of(after(value.chars(), "."), is_digit)) return 0;
  if (digits.starts_with("0x")) return number_or_zero<std::int64_t>(digits.substr(2), 16);
  return number_or_zero<std::int64_t>(digits, digits.starts_with('0') ? 8 : 10);
}

std::span<const Function> number_functions() {
  using C = const Call&;
  static constexpr Function functions[] = {
      {"int", "a", [](C call) { return converted(call, Value::of_int(to_integer(call[0]))); }},
      {"int64", "a", [](C call) { return converted(call, Value::of_int64(to_integer(call[0]))); }},
      {"float64", "a", [](C call) { return converted(call, Value::of(to_real(call[0]))); }},
      {"atoi", "s",
       [](C call) { return converted(call, Value::of_int(number_or_zero<std::int64_t>(call.chars(0)))); }},
      {"toDecimal", "a",
       [](C call) { return Value::of_int64(number_or_zero<std::int64_t>(call.text(0).chars, 8)); }},
      {"add", "a*", [](C call) { return fold_wrapping(call, std::plus()); }},
      {"add1", "a",
       [](C call) {
         return Value::of_int64(
             static_cast<std::int64_t>(static_cast<std::uint64_t>(to_integer(call[0])) + 1));
       }},
      {"sub", "aa", [](C call) { return fold_wrapping(call, std::minus()); }},
      {"mul", "aa*", [](C call) { return fold_wrapping(call, std::multiplies()); }},
      {"div", "aa", [](C call) { return divided(call, false); }},
      {"mod", "aa", [](C call) { return divided(call, true); }},
      {"max", "aa*", largest},
      {"biggest", "aa*", largest},
      {"min", "aa*",
       [](C call) { return Value::of_int64(to_integer(std::ranges::min(call.arguments, {}, to_integer))); }},
      {"addf", "a*", [](C call) { return fold_decimals(call, std::plus()); }},
      {"add1f", "a", [](C call) { return Value::of(to_real(call[0]) + 1); }},
      {"subf", "aa*", [](C call) { return fold_decimals(call, std::minus()); }},
      {"mulf", "aa*", [](C call) { return fold_decimals(call, std::multiplies()); }},
      {"divf", "aa*", [](C call) { return fold_decimals(call, std::divides()); }},
      {"maxf", "aa*",
       [](C call) { return Value::of(to_real(std::ranges::max(call.arguments, {}, to_real))); }},
      {"minf", "aa*",
       [](C call) { return Value::of(to_real(std::ranges::min(call.arguments, {}, to_real))); }},
      {"floor", "a", [](C call) { return Value::of(std::floor(to_real(call[0]))); }},
      {"ceil", "a", [](C call) { return Value::of(std::ceil(to_real(call[0]))); }},
      {"round", "aia*", rounded},
  };
  return functions;
}

}  // namespace seamlint::helm
