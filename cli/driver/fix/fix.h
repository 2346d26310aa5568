#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "base/source.h"

namespace seamlint::driver {

struct TextEdit {
  std::string path;
  /// In the file's text, which has no byte order mark and no CR.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Position start;
  Position stop;
  /// With the line ends of the file.
  std::string text;

  /// Two insertions at one place do too, since their order is not known.
  bool overlaps(const TextEdit& other) const {
    return path == other.path && (begin == other.begin || (begin < other.end && other.begin < end));
  }
  auto operator<=>(const TextEdit&) const = default;
  auto fields() { return std::tie(path, begin, end, start.line, start.column, stop.line, stop.column, text); }
};

struct Fix {
  std::string title;
  bool is_safe = false;
  /// Sorted, and all or none apply.
  std::vector<TextEdit> edits;

  auto fields() { return std::tie(title, is_safe, edits); }
  bool overlaps(const Fix& other) const {
    for (const TextEdit& edit : edits) {
      for (const TextEdit& theirs : other.edits) {
        if (edit.overlaps(theirs)) return true;
      }
    }
    return false;
  }
};

}  // namespace seamlint::driver
