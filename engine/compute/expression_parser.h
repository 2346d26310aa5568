#pragma once

#include <functional>

#include "engine/compute/expression.h"
#include "engine/graph/graph.h"

namespace seamlint::engine {

/// Gets `property`, `%tag` or `$variable` as written. It notes that as the next input and gives its type, or
/// throws `Error`.
using InputBinder = std::function<TypeRef(const syntax::Name&)>;

/// Reads the string of a `compute`. Throws `Error` at the first mistake in its syntax or its types.
Expression parse_expression(const syntax::Literal& string, const Graph& graph, const InputBinder& bind);

}  // namespace seamlint::engine
