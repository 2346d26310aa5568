#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "base/source.h"

namespace seamlint {

/// The first few source lines of a span, ready to print, and the columns that the span takes on the first.
struct Excerpt {
  /// Empty for a span without lines.
  static Excerpt of(Span span);

  std::vector<std::string> lines;
  std::size_t indent = 0;
  std::size_t width = 0;

  auto fields() { return std::tie(lines, indent, width); }
};

}  // namespace seamlint
