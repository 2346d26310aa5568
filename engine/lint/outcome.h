#pragma once

#include <functional>

#include "engine/exec/reason.h"

namespace seamlint::engine {

/// What a lint made of one thing that it looked at.
struct Outcome {
  enum class Kind { reported, unproven, dropped };

  Kind kind = Kind::dropped;
  /// Empty where the lint's rows ran out before they got to any file.
  Span thing;
  /// For a finding, its message.
  Reason reason;

  bool operator==(const Outcome&) const = default;
};

using PlaceFilter = std::function<bool(Span)>;

}  // namespace seamlint::engine
