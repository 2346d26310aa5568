#pragma once

#include <cstddef>

#include "adapters/core/formats/document.h"

// Measures for the limits that keep a small file from costing much.
namespace seamlint {

/// The memory that a copy of it takes.
inline std::size_t size_in_bytes(const Node& node) {
  std::size_t size = sizeof(Node) + node.key.size() + node.text.size();
  for (const Node& child : node.children) size += size_in_bytes(child);
  return size;
}

/// Whether a list, such as the variables of a file, is too long for each of its users to go through it.
constexpr bool is_too_long_to_share(std::size_t items, std::size_t users) {
  return items > 250 && items * users > 500'000;
}

}  // namespace seamlint
