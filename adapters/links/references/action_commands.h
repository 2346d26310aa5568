#pragma once

#include <vector>

#include "adapters/sources/ci/model.h"

namespace seamlint::references {

/// The commands in those inputs of a step's action that `action-commands.tsv` lists.
const std::vector<ci::Command>& input_commands(const ci::Step& step);

}  // namespace seamlint::references
