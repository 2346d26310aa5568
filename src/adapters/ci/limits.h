#pragma once

#include <cstddef>
#include <string_view>

#include "base/source.h"

// Each is well above what GitHub and GitLab accept. What lies past one is unknown.
namespace seamlint::ci {

inline constexpr std::size_t max_matrix_rows = 2'048;
inline constexpr std::size_t max_legs_per_workflow = 8'192;
inline constexpr std::size_t max_steps_per_workflow = 200'000;
/// Those of all its legs together.
inline constexpr std::size_t max_variables_per_workflow = 500'000;
inline constexpr std::size_t max_includes = 1'000;
/// Of composite actions, reusable workflows, `extends`, `!reference` and variables that name others.
inline constexpr std::size_t max_nesting = 32;

/// Says that what is written at `span` is not followed, as it has more than `limit` of `what`.
void notice_limit(Span span, std::size_t limit, std::string_view what);

}  // namespace seamlint::ci
