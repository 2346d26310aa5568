#pragma once

#include <optional>
#include <utility>

namespace seamlint {

/// For a property that is null rather than empty.
template <class Text>
std::optional<Text> unless_empty(Text text) {
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

}  // namespace seamlint
