#pragma once

#include <unordered_map>

#include "adapters/api/python/pair/pair.h"

namespace seamlint::python_api {

/// The pair of each public class of the baseline.
using ClassPairs = std::unordered_map<const Class*, const Pair*>;

/// Fills in the `ancestors`, `bases` and `contests` of a pair of classes. Private classes, protocols,
/// `object`, `Generic` and `ABC` are no ancestors: nobody tests for them.
void match_ancestors(Pair& pair, const ClassPairs& classes);

}  // namespace seamlint::python_api
