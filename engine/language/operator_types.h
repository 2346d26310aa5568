#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"

namespace seamlint::engine {

/// The arguments of `@where`.
std::vector<std::string> where_operators(const Graph& graph);

/// How `@filter` spells the operator that is this argument of `@where`.
std::string_view filter_spelling(std::string_view where_operator);
std::string_view where_spelling(std::string_view filter_operator);

/// Looks up a filter's operator and the type that its operand must have. Throws `Error` if the operator does
/// not exist or does not apply. `given` is the operand's own type, where it has one.
void bind_operator(const Graph& graph, Filter& filter, std::optional<TypeRef> given);

/// Whether a value of the type `given` can stand for a `wanted`: they are equal apart from `!`, or a string
/// spells the scalar that is wanted.
bool can_stand_for(const Graph& graph, TypeRef given, TypeRef wanted);

}  // namespace seamlint::engine
