#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"

// The words of a Dockerfile, which has quotes and variables of its own.
namespace seamlint::docker {

/// Removes the first word from `text`, and the white space around it. The word keeps its quotes.
std::string_view take_word(std::string_view& text, char escape);
std::vector<std::string_view> raw_words(std::string_view text, char escape);

/// Without its quotes and escapes. A `$` is not special.
std::string unquoted(std::string_view word, char escape);

/// Removes the quotes and escapes of `text` and finds its variables. White space stays. It is unknown
/// if a quote stays open, which Docker refuses.
shell::Word parse_word(std::string_view text, char escape);

}  // namespace seamlint::docker
