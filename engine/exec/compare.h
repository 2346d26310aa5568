#pragma once

#include <cstdint>

#include "engine/exec/partly_known.h"
#include "engine/graph/value.h"
#include "engine/language/checked.h"

namespace seamlint::engine {

class Pattern;

/// The comparisons other than `=`, before any negation, on values that are known.
Truth compare_known(Operator op, const Value& left, const Value& right, const Pattern* pattern);

/// `pattern` is the compiled `right` of a `regex`.
inline Truth compare(Operator op, const Value& left, const Value& right, const Pattern* pattern) {
  const Truth result = left.is_unknown() || right.is_unknown()
                           ? compare_partly_known(op.comparison, left, right)
                       : op.comparison == Comparison::equal ? truth(left == right)
                                                            : compare_known(op, left, right, pattern);
  return op.is_negated ? negate(result) : result;
}

/// The least count from which all higher ones compare alike with `operand`.
std::uint64_t deciding_count(Operator op, const Value& operand);

/// Compares a count that is `at_least` or any higher number.
Truth compare_lower_bound(Operator op, std::uint64_t at_least, const Value& operand);

}  // namespace seamlint::engine
