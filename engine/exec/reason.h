#pragma once

#include <string>

#include "base/source.h"

namespace seamlint::engine {

/// One sentence on what became of a row.
struct Reason {
  std::string text;
  /// What it speaks of, if that has a place.
  Span place;
  /// The condition or edge in the query.
  Span written_at;

  bool operator==(const Reason&) const = default;
};

}  // namespace seamlint::engine
