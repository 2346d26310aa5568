#pragma once

#include <optional>
#include <string>

#include "engine/exec/executor.h"
#include "engine/exec/reason.h"

namespace seamlint::engine {

/// Puts into words what an `Observer` is being told. It works the answer out again from the executor's
/// current row, so that a run which asks nothing pays nothing.
class Inspector {
 public:
  explicit Inspector(Executor& executor) : executor_(executor), query_(*executor.plan_.query) {}

  /// For `Observer::stopped`.
  Reason why_stopped(const Step& step);
  /// For `Observer::met_gap`.
  Reason why_incomplete(const Step& step);
  /// For a doubtful row in `Observer::arrived`: its first unknown.
  Reason why_doubtful(const Block& block);

  /// The outputs of a doubtful row that has arrived, with `…` for what is unknown. An unknown neighbour has
  /// the place of the vertex whose edge it is.
  std::span<const Value> outlined_row(Arena& arena);

  Vertex vertex_of(ScopeId scope) const { return executor_.slots_[scope]; }
  /// Of the scope's vertex, or else of the nearest one around it that has a place.
  Span place_of(ScopeId scope) const;

 private:
  class FoldWatch;

  Reason why_false(const Test& test);
  Reason why_count_is_false(const Test& test);
  Reason why_unknown(const Test& test);
  Reason why_unknown(const Reader& reader);
  Reason why_fold_is_incomplete(ScopeId fold);
  Reason why_empty(const Step& step);
  /// Nothing if the edge is complete.
  std::optional<Reason> gap_in(const Expansion& expansion);
  /// What the current row of a fold has that made it count.
  Reason describe_row(const FoldPlan& fold);
  Reason describe_sign(const FoldPlan& fold, const syntax::Literal& because);
  std::string describe_values(const Test& test);
  std::string describe_edge(const Expansion& expansion);
  const FoldPlan& fold_of(ScopeId scope) const;

  Executor& executor_;
  const CheckedQuery& query_;
};

}  // namespace seamlint::engine
