#pragma once

#include <string_view>

#include "base/text.h"

namespace seamlint::engine {

/// A path as people write it in settings, without the `/`, `./` and `.` at its ends that change nothing.
inline std::string_view bare_path(std::string_view path) {
  path = without_suffix(without_prefix(without_prefix(path, "./"), "/"), "/");
  return path == "." ? std::string_view() : path;
}

}  // namespace seamlint::engine
