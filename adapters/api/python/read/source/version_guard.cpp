#include "adapters/api/python/read/source/version_guard.h"

#include <algorithm>
#include <compare>
#include <optional>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

using Numbers = std::vector<std::int64_t>;

std::optional<std::int64_t> integer_of(const Expression& expression) {
  return expression.kind == Expression::Kind::number ? parse_integer(expression.text) : std::nullopt;
}

bool is_version_info(const Expression& expression) {
  const std::string name = expression.dotted_name();
  return name == "version_info" || name.ends_with("sys.version_info");
}

/// The value of a number, a tuple of them or a part of `sys.version_info`, on Python 3.`minor`.`micro`.
std::optional<Numbers> numbers_of(const Expression& expression, std::int64_t minor, std::int64_t micro) {
  // The fourth number stands for the release level, which makes the whole longer than any literal.
  Numbers version = {3, minor, micro, 0};
  const auto& parts = expression.parts;
  if (const auto number = integer_of(expression)) return Numbers{*number};
  if (is_version_info(expression)) return version;
  if (expression.kind == Expression::Kind::tuple) {
    Numbers numbers;
    for (const Expression& part : parts) {
      const auto inner = numbers_of(part, minor, micro);
      if (!inner || inner->size() != 1) return std::nullopt;
      numbers.push_back(inner->front());
    }
    return numbers;
  }
  if (parts.empty() || !is_version_info(parts[0])) return std::nullopt;
  if (expression.is(Expression::Kind::attribute, "major")) return Numbers{3};
  if (expression.is(Expression::Kind::attribute, "minor")) return Numbers{minor};
  if (expression.kind != Expression::Kind::subscript) return std::nullopt;

  const bool is_slice = parts[1].kind == Expression::Kind::slice;
  const Expression& start = is_slice ? parts[1].parts[0] : parts[1];
  const std::int64_t first = start ? integer_of(start).value_or(-1) : 0;
  const std::int64_t end =
      is_slice ? integer_of(parts[1].parts[1]).value_or(-1) : std::min<std::int64_t>(first, 3) + 1;
  if (first < 0 || end <= first || end > 3) return std::nullopt;
  return Numbers(version.begin() + first, version.begin() + end);
}

bool comparison_holds(std::strong_ordering order, std::string_view comparison) {
  if (order == 0) return is_one_of(comparison, {"==", "<=", ">="});
  return comparison == "!=" || comparison.starts_with(order < 0 ? '<' : '>');
}

}  // namespace

Outcomes compare_outcomes(const Expression& left, std::string_view comparison, const Expression& right) {
  if (!is_one_of(comparison, {"==", "!=", "<", "<=", ">", ">="})) return {};
  const auto is_main_guard = [](const Expression& name, const Expression& value) {
    return name.is(Expression::Kind::name, "__name__") && value.is(Expression::Kind::string, "__main__");
  };
  if (is_main_guard(left, right) || is_main_guard(right, left)) {
    return comparison == "==" ? Outcomes{.holds = 0} : Outcomes{.fails = 0};
  }
  if (left.is_literal() && right.is_literal()) return {};
  Outcomes outcomes{0, 0};
  for (unsigned minor = 0; minor < python_minor_count; ++minor) {
    for (const std::int64_t micro : {0, 999}) {
      const auto first = numbers_of(left, minor, micro);
      const auto second = numbers_of(right, minor, micro);
      if (!first || !second) return {};
      (comparison_holds(*first <=> *second, comparison) ? outcomes.holds : outcomes.fails) |=
          python_minor(minor);
    }
  }
  return outcomes;
}

}  // namespace seamlint::python_api
