#pragma once

#include <string>

#include "engine/graph/graph.h"

namespace seamlint::engine {

/// One type as standard SDL, with all of its fields and descriptions.
std::string print_type(const Type& type);

/// The whole schema as standard SDL, with the language's directives and the fields that every vertex has.
std::string print_schema(const Graph& graph);

}  // namespace seamlint::engine
