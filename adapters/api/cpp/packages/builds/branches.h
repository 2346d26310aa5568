#pragma once

#include <vector>

#include "base/doubt.h"

namespace seamlint::cpp {

/// Whether a build with default settings reaches a statement, going by the blocks around it.
class Branches {
 public:
  Truth runs() const { return open_.empty() ? Truth::yes : open_.back().runs; }

  /// An `if`, or a loop with an unknown condition.
  void open(Truth condition) { open_.push_back({both(runs(), condition), both(runs(), negate(condition))}); }
  /// The next arm, of which an `else` has a true condition.
  void turn(Truth condition) {
    if (open_.empty()) return;
    const Truth rest = open_.back().rest;
    open_.back() = {both(rest, condition), both(rest, negate(condition))};
  }
  void close() {
    if (!open_.empty()) open_.pop_back();
  }

 private:
  struct Block {
    Truth runs;
    /// Whether it gets to the arms after this one.
    Truth rest;
  };

  std::vector<Block> open_;
};

}  // namespace seamlint::cpp
