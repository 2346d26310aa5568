#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace seamlint::helm {

/// Whether two keys differ in case, `_` or `-`, or by one edit from five characters on.
inline bool is_near_miss(std::string_view left, std::string_view right) {
  constexpr std::size_t min_size = 5;
  constexpr std::size_t max_size = 100;
  const std::size_t shorter = std::min(left.size(), right.size());
  const std::size_t longer = std::max(left.size(), right.size());
  if (left == right || longer > max_size || longer > shorter + min_size) return false;
  const auto plain = [](std::string_view key) {
    std::string letters = to_lower(key);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
    return letters;
  };
  return plain(left) == plain(right) ||
         (shorter >= min_size && longer <= shorter + 1 && edit_distance(left, right) == 1);
}

}  // namespace seamlint::helm
