#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/formats/shell.h"
#include "base/doubt.h"

// The words of a Dockerfile, which has quotes and variables of its own. In this adapter an expanded string
// holds `unknown_mark` for each piece that only the real build knows.
namespace seamlint::docker {

inline constexpr char unknown_mark = shell::Text::unknown_mark;
inline constexpr std::string_view unknown_text(&unknown_mark, 1);

inline bool is_known(std::string_view text) { return text.find(unknown_mark) == std::string_view::npos; }
inline Fact<std::string_view> if_known(std::string_view text) {
  return is_known(text) ? Fact<std::string_view>(text) : unknown;
}
/// With `${...}` for each unknown piece.
std::string shown(std::string_view text);

/// Removes the first word from `text`, and the white space around it. The word keeps its quotes.
std::string_view take_word(std::string_view& text, char escape);
std::vector<std::string_view> raw_words(std::string_view text, char escape);

/// Without its quotes and escapes. A `$` is not special.
std::string unquoted(std::string_view word, char escape);

/// Removes the quotes and escapes of `text` and finds its variables. White space stays.
shell::Word parse_word(std::string_view text, char escape);

}  // namespace seamlint::docker
