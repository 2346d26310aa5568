#pragma once

#include "engine/language/references.h"

namespace seamlint::engine {

/// Checks a `compute` field on a vertex of `type`, and adds it to the query. The subject has no scope yet.
Subject add_computation(const syntax::Selection& field, const Type& type, const Graph& graph,
                        References& references, CheckedQuery& query);

}  // namespace seamlint::engine
