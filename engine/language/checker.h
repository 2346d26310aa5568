#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"
#include "engine/language/shared_fragments.h"

namespace seamlint::engine {

/// Checks each operation of a document against the graph. Throws `Error` at the first mistake.
/// A fragment of the document hides one of the same name beside it.
std::vector<CheckedQuery> check_document(const Graph& graph, const syntax::QueryDocument& document,
                                         const SharedFragments& shared);

}  // namespace seamlint::engine
