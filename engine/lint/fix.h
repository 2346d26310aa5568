#pragma once

#include <string>
#include <vector>

#include "base/source.h"

namespace seamlint::engine {

/// What one `@fix` asks for. Whoever knows the file's format turns it into bytes.
struct Edit {
  /// As the enum `FixEdit` has them.
  enum class Kind { replace, rewrite, move, remove, add };

  Kind kind = Kind::replace;
  Span span;
  /// Either of these two picks a part of the place. For a move, `old_text` is the path that is gone, and for
  /// an addition the key beside which it goes.
  std::string old_text;
  std::string pattern;
  std::string new_text;

  bool operator==(const Edit&) const = default;
};

/// Of one finding. A fold can have a row for each file, and nobody chooses among so many.
inline constexpr std::size_t max_fixes = 20;

struct Fix {
  std::string title;
  /// Whether the evidence settles that this is what the author wants.
  bool is_safe = false;
  std::vector<Edit> edits;

  bool operator==(const Fix&) const = default;
};

}  // namespace seamlint::engine
