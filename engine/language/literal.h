#pragma once

#include <optional>

#include "engine/graph/value.h"
#include "engine/language/syntax.h"

namespace seamlint::engine {

class Graph;

/// The value of `literal` as a `type`, kept in `arena`; nothing if it does not fit. There is no conversion,
/// except that a string spells a custom scalar. Without a graph, such a string stays a string.
std::optional<Value> fit_literal(const syntax::Literal& literal, TypeRef type, const Graph* graph,
                                 Arena& arena);

}  // namespace seamlint::engine
