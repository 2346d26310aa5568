#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"

namespace seamlint::shell {

/// The words of `script[begin, end)`, a stretch of one command that holds no operator.
std::vector<Word> read_words(std::string_view script, std::size_t begin, std::size_t end);

/// `script` with a plain word of the same length for each `${{ }}` and `$[[ ]]`, which GitHub and GitLab
/// replace before a shell runs.
std::string mask_expressions(std::string_view script);

}  // namespace seamlint::shell
