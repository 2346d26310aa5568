#include "engine/exec/compare.h"

#include <algorithm>

#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "engine/compute/paths.h"
#include "engine/plan/pattern.h"

namespace seamlint::engine {
namespace {

bool has_all_items(const Value& list, const Value& items) {
  return std::ranges::all_of(items.as_list(),
                             [&](const Value& item) { return has_item(list.as_list(), item); });
}

bool holds_without_nulls(Comparison comparison, const Value& left, const Value& right,
                         const Pattern* pattern) {
  switch (comparison) {
    case Comparison::less:
      return left < right;
    case Comparison::less_or_equal:
      return left <= right;
    case Comparison::greater:
      return left > right;
    case Comparison::greater_or_equal:
      return left >= right;
    case Comparison::has_prefix:
      return left.as_string().starts_with(right.as_string());
    case Comparison::has_suffix:
      return left.as_string().ends_with(right.as_string());
    case Comparison::has_substring:
      return contains(left.as_string(), right.as_string());
    case Comparison::regex:
      return pattern->is_found_in(left.as_string());
    case Comparison::under:
      return is_within(bare_path(left.as_string()), bare_path(right.as_string()));
    case Comparison::encloses:
      return is_within(bare_path(right.as_string()), bare_path(left.as_string()));
    case Comparison::subset_of:
      return has_all_items(right, left);
    case Comparison::superset_of:
      return has_all_items(left, right);
    default:
      return std::ranges::any_of(left.as_list(),
                                 [&](const Value& item) { return has_item(right.as_list(), item); });
  }
}

}  // namespace

Truth compare_known(Operator op, const Value& left, const Value& right, const Pattern* pattern) {
  if (op.comparison == Comparison::is_null) return truth(left.is_null());
  if (op.comparison == Comparison::one_of) return truth(has_item(right.as_list(), left));
  if (op.comparison == Comparison::contains) return truth(has_item(left.as_list(), right));
  if (left.is_null() || right.is_null()) return Truth::no;
  if (op.comparison == Comparison::custom) return op.custom->holds(left, right);
  return truth(holds_without_nulls(op.comparison, left, right, pattern));
}

std::uint64_t deciding_count(Operator op, const Value& operand) {
  if (operand.kind() == Value::Kind::list) {
    std::uint64_t highest = 0;
    for (const Value& item : operand.as_list()) highest = std::max(highest, deciding_count(op, item));
    return highest;
  }
  // No fold reaches 2^63 rows.
  if (operand.kind() != Value::Kind::integer || operand.as_integer() < 0) return 0;
  const bool is_decided_at_it =
      op.comparison == Comparison::less || op.comparison == Comparison::greater_or_equal;
  return static_cast<std::uint64_t>(operand.as_integer()) + (is_decided_at_it ? 0 : 1);
}

Truth compare_lower_bound(Operator op, std::uint64_t at_least, const Value& operand) {
  if (at_least < deciding_count(op, operand)) return Truth::unknown;
  return compare(op, Value::natural(at_least), operand, nullptr);
}

}  // namespace seamlint::engine
