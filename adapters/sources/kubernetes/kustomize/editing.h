#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "adapters/core/formats/document.h"

// Changes YAML so that each node still points at the line that decided it.
namespace seamlint::kubernetes {

/// A path that makes its fields could otherwise nest them too deep for the stack.
inline constexpr std::size_t max_path_steps = 200;
/// Each copy of a field, by a patch or a replacement, can double an object.
inline constexpr std::size_t max_copied_bytes = 1 << 20;

Node string_node(std::string text, Span span);

/// The node keeps its place.
void set_text(Node& node, std::string text);

/// Adds or replaces an entry. What is no map becomes one.
Node& put(Node& map, std::string_view key, Node value);
void erase_key(Node& map, std::string_view key);

/// The map below `key`. If there is none, one is made with the place `origin`.
Node& map_below(Node& map, std::string_view key, Span origin);

}  // namespace seamlint::kubernetes
