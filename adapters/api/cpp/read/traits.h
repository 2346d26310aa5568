#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "adapters/api/cpp/read/facts.h"

namespace seamlint::cpp {

/// For each trait, a constant expression that holds if the class `@` has it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> trait_tests = {{
    {trait::default_constructor, "__is_constructible(@)"},
    {trait::copy_constructor, "__is_constructible(@, const @ &)"},
    {trait::move_constructor, "__is_constructible(@, @ &&)"},
    {trait::copy_assignment, "__is_assignable(@ &, const @ &)"},
    {trait::move_assignment, "__is_assignable(@ &, @ &&)"},
    {trait::destructor, "__is_destructible(@)"},
    {trait::virtual_destructor, "__has_virtual_destructor(@)"},
    {trait::aggregate, "__is_aggregate(@)"},
    {trait::trivial_for_calls, "__can_pass_in_regs(@)"},
}};

}  // namespace seamlint::cpp
