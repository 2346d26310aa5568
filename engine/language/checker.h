#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"

namespace seamlint::engine {

/// Checks each operation of a document against the graph. Throws `Error` at the first mistake.
/// A fragment of the document hides one of the same name in `shared`.
std::vector<CheckedQuery> check_document(const Graph& graph, const syntax::QueryDocument& document,
                                         std::span<const syntax::Fragment> shared);

}  // namespace seamlint::engine
