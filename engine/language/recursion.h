#pragma once

#include "engine/schema/schema.h"

namespace seamlint::engine {

/// The type of the vertices that a `@recurse` over this edge of `start` goes on from.
/// Throws `Error` at `span` if the edge cannot be repeated.
const Type& recursion_owner(const Schema& schema, const Type& start, const Field& edge, Span span);

}  // namespace seamlint::engine
