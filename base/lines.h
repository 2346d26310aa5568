#pragma once

#include <string>
#include <string_view>

// Each message between two of our processes is one line, so its line breaks are escaped.
namespace seamlint {

constexpr char line_escape = '\xFE';

inline std::string to_line(std::string_view bytes) {
  std::string line;
  line.reserve(bytes.size() + bytes.size() / 8);
  for (const char c : bytes) {
    const bool is_special = c == '\n' || c == '\r' || c == line_escape;
    if (is_special) line += line_escape;
    line += is_special ? static_cast<char>(c ^ 1) : c;
  }
  line += '\n';
  return line;
}

inline std::string from_line(std::string line) {
  std::size_t size = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_escape = line[at] == line_escape && at + 1 < line.size();
    line[size++] = is_escape ? static_cast<char>(line[++at] ^ 1) : line[at];
  }
  line.resize(size);
  return line;
}

}  // namespace seamlint
