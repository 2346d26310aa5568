#pragma once

#include <string>
#include <vector>

#include "engine/compute/functions.h"
#include "engine/graph/bindings.h"
#include "engine/schema/type_ref.h"

namespace seamlint::engine {

/// The value of a `compute`, with its types checked.
struct Expression {
  enum class Kind { number, text, input, call, spelled };

  Kind kind = Kind::number;
  TypeRef type;
  Value number;
  std::string text;
  /// A position among the properties, tags and variables that the whole expression reads.
  std::size_t input = 0;
  const Function* function = nullptr;
  /// For `Version(text)` and the like.
  const ScalarBinding* scalar = nullptr;
  std::vector<Expression> arguments;
};

/// The result lies in the expression, the inputs or the workbench's arena.
Value evaluate_expression(const Expression& expression, std::span<const Value> inputs, Workbench& bench);

/// Text, or a list of it, as a custom scalar. Text that does not spell one is unknown.
Value spell_scalar(const ScalarBinding& scalar, const Value& text, Arena& arena);

}  // namespace seamlint::engine
