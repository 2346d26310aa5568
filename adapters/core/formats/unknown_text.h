#pragma once

#include <string>
#include <string_view>

#include "adapters/core/formats/shell.h"
#include "base/doubt.h"
#include "base/text.h"

// Expanded strings, which hold a mark for each piece that only a run would settle.
namespace seamlint {

inline constexpr std::string_view unknown_text(&shell::Text::unknown_mark, 1);

inline bool is_known(std::string_view text) { return text.find(unknown_text[0]) == std::string_view::npos; }

inline Fact<std::string_view> if_known(std::string_view text) {
  return is_known(text) ? Fact<std::string_view>(text) : unknown;
}

/// The same, but absent for an empty text.
inline Fact<std::string_view> if_stated(std::string_view text) {
  return text.empty() ? Fact<std::string_view>() : if_known(text);
}

/// With `${...}` for each unknown piece.
inline std::string shown(std::string_view text) { return replace_all(text, unknown_text, "${...}"); }

}  // namespace seamlint
