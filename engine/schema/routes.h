#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/schema/schema.h"

namespace seamlint::engine {

/// The fields and coercions from the root to a type, as a query writes them.
using Route = std::vector<std::string>;

/// The parameters of an edge that a query must give.
std::vector<const syntax::Parameter*> required_parameters(const Field& edge);

/// An edge with a variable of the same name for each parameter that it requires.
std::string step_along(const Field& edge);

/// A shortest route to each type that a query can reach.
std::map<const Type*, Route> shortest_routes(const Schema& schema);

/// The selection that follows `route` and then has `inner`, in braces.
std::string nest(const Route& route, std::string_view inner);

}  // namespace seamlint::engine
