#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace seamlint::driver {

/// A new text for a range of a file's text.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  std::string applied_to(std::string_view whole) const {
    return std::string(whole).replace(begin, end - begin, text);
  }
};

/// The offset at which the line that holds `offset` starts.
inline std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

/// The offset of that line's break, or of the text's end.
inline std::size_t line_end(std::string_view text, std::size_t offset) {
  const std::size_t end = text.find('\n', offset);
  return end == std::string_view::npos ? text.size() : end;
}

inline std::string_view indentation_at(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(line_start(text, offset));
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace seamlint::driver
