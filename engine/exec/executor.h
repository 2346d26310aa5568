#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/exec/join_index.h"
#include "engine/exec/observer.h"
#include "engine/exec/session.h"
#include "engine/plan/plan.h"

namespace seamlint::engine {

/// What happened at one step of a plan.
struct StepCounts {
  /// The vertices that an edge gave, before any coercion.
  std::uint64_t visited = 0;
  std::uint64_t passed = 0;
  /// Unknown conditions, or incomplete edges.
  std::uint64_t doubts = 0;
  /// Rows that were looked up in a join's index.
  std::uint64_t probes = 0;
};

/// Runs a plan once, by backtracking over one slot for each scope. The members that take a step and return a
/// bool run the rest of its block, and say whether more rows are wanted. A doubtful row has met a condition
/// that is unknown: it never counts, but makes its fold incomplete if it gets to the end.
class Executor {
 public:
  Executor(const Plan& plan, Session& session, const RowSink& sink);

  /// The sink never gets a doubtful row.
  void run(Observer* observer = nullptr);

  /// The outputs of the row that has arrived at the query's end.
  std::span<const Value> current_row();

  /// By step id.
  std::span<const StepCounts> counts() const { return counts_; }

 private:
  friend class Inspector;

  template <bool is_recursion>
  class Visitor;

  struct FoldResult {
    std::uint64_t count = 0;
    /// Whether `count` is only a lower bound.
    bool is_incomplete = false;
  };

  /// The block that is running.
  struct Frame {
    const FoldPlan* fold = nullptr;
    FoldResult result;
    std::uint64_t limit = 0;
    /// Set while an index is filled.
    const Join* join = nullptr;
    JoinIndex* index = nullptr;
    Observer* observer = nullptr;
  };

  /// What one `expand` has cost so far from one parent vertex, and the index that it uses there.
  struct JoinState {
    std::uint64_t work = 0;
    const Join* join = nullptr;
    const JoinIndex* index = nullptr;
  };

  /// Each scope's own buffers. A scope is never entered again while it is running.
  struct ScopeState {
    std::vector<Arguments::Entry> arguments;
    std::vector<std::pair<Vertex, std::uint64_t>> pending;
    std::unordered_map<Vertex, JoinState, VertexHash> joins;
    Matches matches;
    /// For an observer: the filters by which an adapter or an index left out all neighbours.
    std::vector<const Test*> keys_sought;
    FoldResult fold;
    std::vector<Value> fold_rows;
    std::unordered_map<Vertex, FoldResult, VertexHash> remembered_folds;
  };

  // executor.cpp: steps, edges and values.
  bool run_from(const Step* step, bool is_doubtful);
  bool apply(const Step& step, bool& is_doubtful);
  bool expand(const Step& step, bool is_doubtful);
  bool recurse(const Step& step, const Arguments& arguments, bool is_doubtful);
  bool enter(const Step& step, Vertex vertex, bool is_doubtful);
  bool enter_absent(const Step& step, bool is_doubtful);
  Truth load_arguments(const Expansion& expansion);
  void note_incomplete(const Step& step);
  bool follows_doubt();
  void note_stop(const Step& step) const {
    if (frame_.observer != nullptr) frame_.observer->stopped(step);
  }
  void note_empty(const Step& step, std::span<const Test* const> keys_sought);
  bool emit(const Step& step, bool is_doubtful);
  Truth evaluate(const Test& test);
  /// `evaluate`, for callers that need it out of line.
  Truth judge(const Test& test);
  bool require(const Step& step, bool& is_doubtful);
  Truth evaluate_count(const Test& test);
  const Pattern* pattern_in(const Value& tag);
  Value read_implicit(const Reader& reader, Vertex vertex);
  Value compute(const Reader& reader, Vertex vertex);

  Value read(const Reader& reader) {
    const Vertex vertex = slots_[reader.home];
    if (!vertex) return {};
    if (reader.kind != Subject::Kind::property) return read_implicit(reader, vertex);
    return reader.property[vertex.type](vertex.object, scratch_);
  }

  Value value_of(const Input& input) {
    if (input.tag == nullptr) return input.constant;
    const Value value = input.early == nullptr ? tags_[input.tag_id] : compute(*input.early, {});
    return input.parse_as == nullptr ? value : spell_scalar(*input.parse_as, value, scratch_);
  }

  bool is_absent(const Input& input) const { return input.tag != nullptr && !slots_[input.tag_home]; }

  // executor_folds.cpp
  void run_fold(const FoldPlan& fold);
  void watch_fold(const FoldPlan& fold, Observer& observer);
  std::uint64_t limit_of(const FoldPlan& fold);
  bool count_row(const Step& step, bool is_doubtful);
  void gather_outputs(const FoldPlan& fold);

  // executor_joins.cpp
  bool expand_or_probe(const Step& step, bool is_doubtful);
  std::uint64_t visits_in(const Step& step, const Join& join) const;
  const JoinIndex& index_for(const Join& join, Vertex parent);
  bool record_row(bool is_doubtful);
  void post_alternatives(JoinIndex::Row row, std::size_t hash);
  bool find_matches(const Join& join, const JoinIndex& index, Matches& matches);
  bool probe(const Step& step, JoinState& state, bool is_doubtful);
  bool replay(const Join& join, const JoinIndex& index, JoinIndex::Row row, std::size_t steps,
              bool& is_doubtful);

  const Plan& plan_;
  Session& session_;
  const Graph& graph_;
  const RowSink& sink_;
  Arena& keeper_;
  Arena scratch_;

  std::vector<Vertex> slots_;
  std::vector<Value> tags_;
  std::vector<Value> row_;
  /// For each output, the fold that it lies in directly.
  std::vector<ScopeId> output_folds_;
  std::vector<ScopeState> states_;
  std::vector<StepCounts> counts_;
  std::uint64_t total_visits_ = 0;
  /// Outside any fold no doubt needs tracking, which is what an incomplete frame does.
  Frame frame_{.result = {.is_incomplete = true}};
  Workbench bench_{scratch_, [this] { return session_.today(); }};
};

}  // namespace seamlint::engine
