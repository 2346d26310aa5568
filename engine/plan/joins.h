#pragma once

#include <string>

#include "engine/plan/plan.h"

namespace seamlint::engine {

/// Gives each `expand` of a finished block the joins that could stand in for it. Whether one is worth its
/// index is decided while running.
void add_joins(Plan& plan, Block& block);

/// Equal for joins, of any plans, whose indexes from one vertex would be equal.
std::string signature_of(const Plan& plan, const Join& join);

}  // namespace seamlint::engine
