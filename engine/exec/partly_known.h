#pragma once

#include "engine/graph/value.h"
#include "engine/language/checked.h"

namespace seamlint::engine {

/// A comparison, before any negation, of which a side is unknown. It is decided where the known parts of a
/// string suffice.
Truth compare_partly_known(Comparison comparison, const Value& left, const Value& right);

}  // namespace seamlint::engine
