#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The names of tox environments, and the conditions on their dash-separated factors.
namespace seamlint::tasks {

/// The names in a list such as `py3{11,12}-web{4-5}, docs`. Nothing if there are far too many.
std::optional<std::vector<std::string>> expand_tox_names(std::string_view list);

/// `py`, `py312`, `3.12`, `pypy3` and the like, which tox accepts without any mention.
bool is_python_factor(std::string_view factor);

/// The condition before the colon in `py311,!lint: text`; empty if the line has none.
std::string_view factor_condition(std::string_view line);

bool meets_condition(std::string_view environment, std::string_view condition);

}  // namespace seamlint::tasks
