#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.h"

// Python's names, and dotted ones such as `shop.cart`.
namespace seamlint::python {

/// Any byte of a letter outside ASCII counts.
constexpr bool is_name_byte(char c) { return is_word_char(c) || (c & 0x80) != 0; }

/// The name that `text` starts with, after any blanks.
inline std::string_view leading_name(std::string_view text) {
  text = trim(text);
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_name_byte)};
}

/// Empty for a name without a dot.
constexpr std::string_view parent_name(std::string_view dotted) {
  const std::size_t dot = dotted.rfind('.');
  return dotted.substr(0, dot == std::string_view::npos ? 0 : dot);
}

/// Either may be empty.
inline std::string child_name(std::string_view parent, std::string_view name) {
  return fmt::format("{}{}{}", parent, parent.empty() || name.empty() ? "" : ".", name);
}

/// Whether `module` is `package` or lies below it.
constexpr bool is_within_package(std::string_view module, std::string_view package) {
  return module.starts_with(package) && (module.size() == package.size() || module[package.size()] == '.');
}

}  // namespace seamlint::python
