#pragma once

#include <string_view>

#include "base/text.h"

namespace seamlint {

/// The first place from `from` on where `word` has no letter, digit or `_` beside it; else `npos`.
inline std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0) {
  std::size_t at = word.empty() ? std::string_view::npos : find_text(text, word, from);
  for (; at != std::string_view::npos; at = find_text(text, word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) && (end == text.size() || !is_word_char(text[end]))) break;
  }
  return at;
}

inline bool has_word(std::string_view text, std::string_view word) {
  return find_word(text, word) != std::string_view::npos;
}

}  // namespace seamlint
