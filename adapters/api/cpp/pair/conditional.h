#pragma once

#include <vector>

#include "adapters/api/cpp/model/api.h"

namespace seamlint::cpp_api {

/// A function that a public header declares only under a condition that does not hold here.
struct ConditionalFunction {
  std::string_view name;
  Span span;
  /// The directive that starts the code that is left out.
  std::string_view condition;
  /// Whether a header of the newer version still has the name.
  bool is_still_named = false;
};

/// Such code is not compiled, so these are found by their tokens.
std::vector<ConditionalFunction> conditional_functions(const cpp::Api& baseline, const cpp::Api& current);

}  // namespace seamlint::cpp_api
