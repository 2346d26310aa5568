#pragma once

#include <optional>
#include <string_view>

#include "base/source.h"
#include "cli/driver/fix/splice.h"

namespace seamlint::driver {

struct Respelling {
  Splice splice;
  /// False where the new path leaves the folder that the old one counted from, or that folder is computed.
  bool is_certain = true;
};

/// The word in `place` that names a path, which starts at the root.
std::optional<Span> word_for_path(Span place, std::string_view path);

/// Makes the word in `place` that names the path `from` name `to`, counted from the same folder. Both paths
/// start at the root. Nothing if no word there names it.
std::optional<Respelling> respell_path(Span place, std::string_view from, std::string_view to);

}  // namespace seamlint::driver
