#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/unknown_text.h"

namespace seamlint {

/// As `if_known`, but an unknown text keeps its known parts, so that a query can tell what it is not.
inline Fact<std::string_view> partly_known(std::string_view text, Span place) {
  if (is_known(text)) return text;
  const std::vector<std::string_view> parts = split(text, unknown_text[0]);
  return Doubt("part of this value is only known when it runs", place, {parts.begin(), parts.end()});
}

}  // namespace seamlint
