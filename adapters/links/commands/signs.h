#pragma once

#include <string_view>
#include <vector>

#include "adapters/links/commands/absence.h"

namespace seamlint::commands {

/// What the files of a tree, other than its commands, suggest about a path that it lacks.
std::vector<Sign> signs_in_tree(const Repo& repo, std::string_view path);

/// The first line of a file that holds `name` as a word and is no comment. No place if there is none.
Span line_that_names(const File& file, std::string_view name);

}  // namespace seamlint::commands
