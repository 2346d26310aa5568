#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace seamlint::tasks {

/// By name, as written.
using MakeVariables = std::map<std::string, std::string, std::less<>>;

/// Expands `$(NAME)` from `overrides`, then from `variables`. A name in neither becomes the shell's
/// `${NAME}`, as it may come from the environment. Functions other than `call` give `Text::unknown_mark`.
std::string expand_make(std::string_view text, const MakeVariables& variables,
                        const MakeVariables& overrides = {});

/// `X := $(X) more` reads the value that it replaces. Unknown if that makes it too long.
std::string with_old_value(std::string_view value, std::string_view name, std::string_view old);

/// The first of `characters` that is not inside `$(...)`, or `npos`.
std::size_t find_outside_references(std::string_view text, std::string_view characters);

/// With `Text::unknown_mark` in place of each reference.
std::string blank_references(std::string_view text);

/// Whether an odd number of backslashes stands before `at`.
bool is_escaped(std::string_view text, std::size_t at);

/// The targets or prerequisites in a list, with `\:`, `\#` and `\ ` as the characters that they stand for.
std::vector<std::string> split_names(std::string_view text);

}  // namespace seamlint::tasks
