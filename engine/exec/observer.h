#pragma once

#include "engine/plan/plan.h"

namespace seamlint::engine {

/// For an observer that wants to see every row, as long as that is affordable.
inline constexpr std::uint64_t max_visits_without_index = 2'000'000;

/// Is told what becomes of each row of one block, while the executor still holds the row. In such a block a
/// doubtful row goes on like any other.
class Observer {
 public:
  /// The row got to the block's last step.
  virtual void arrived(const Step& step, bool is_doubtful) = 0;
  /// The row's condition is false, or its edge has no neighbour of the wanted type.
  virtual void stopped(const Step& /*step*/) {}
  /// The row's edge may have more neighbours than it gave.
  virtual void met_gap(const Step& /*step*/) {}
  /// Asked after each row that arrives in a fold.
  virtual bool wants_more() const { return true; }

  /// How many more doubtful rows may go on. One unknown tag pairs with every row of a join.
  std::uint64_t doubt_budget = 100'000;
  /// No index is used before this many vertices are visited, as an index hides the rows that it leaves out.
  std::uint64_t visits_without_index = 0;

 protected:
  ~Observer() = default;
};

}  // namespace seamlint::engine
