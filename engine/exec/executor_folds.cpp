#include <algorithm>

#include "engine/exec/compare.h"
#include "engine/exec/executor.h"

namespace seamlint::engine {

void Executor::run_fold(const FoldPlan& fold) {
  /// Below this many visits, running a fold again costs less than remembering it.
  constexpr std::uint64_t worth_remembering = 16;

  ScopeState& state = states_[fold.scope];
  const Vertex parent = slots_[fold.block.front().expansion->parent];
  if (!parent) {
    for (const std::size_t output : fold.outputs) row_[output] = {};
    state.fold = {};
    return;
  }
  if (!state.remembered_folds.empty()) {
    if (const auto found = state.remembered_folds.find(parent); found != state.remembered_folds.end()) {
      state.fold = found->second;
      return;
    }
  }

  const std::uint64_t visits_before = total_visits_;
  const Frame outer = std::exchange(frame_, {.fold = &fold, .limit = limit_of(fold)});
  state.fold_rows.clear();
  const bool ran_to_the_end = frame_.limit > 0 && run_from(fold.block.data(), false);
  state.fold = std::exchange(frame_, outer).result;
  state.fold.is_incomplete = state.fold.is_incomplete || !ran_to_the_end;

  if (!fold.outputs.empty()) {
    gather_outputs(fold);
  } else if (fold.is_closed && total_visits_ - visits_before >= worth_remembering) {
    state.remembered_folds.emplace(parent, state.fold);
  }
}

/// Runs the fold's block for the observer alone: its count and outputs stay as they are.
void Executor::watch_fold(const FoldPlan& fold, Observer& observer) {
  const std::vector<Value> outputs = row_;
  const Frame outer = std::exchange(frame_, {.fold = &fold, .observer = &observer});
  run_from(fold.block.data(), false);
  frame_ = outer;
  row_ = outputs;
}

/// The count at which more rows can change nothing: every filter is decided, or one has failed.
std::uint64_t Executor::limit_of(const FoldPlan& fold) {
  std::uint64_t all_decided = fold.is_observed ? UINT64_MAX : 0;
  std::uint64_t one_failed = UINT64_MAX;
  for (const Test* test : fold.count_tests) {
    if (is_absent(test->operand)) continue;
    const Value operand = value_of(test->operand);
    const std::uint64_t decided = deciding_count(test->op, operand);
    all_decided = std::max(all_decided, decided);
    const bool fails_there = compare(test->op, Value::natural(decided), operand, nullptr) == Truth::no;
    if (fails_there && test->filter->any.empty()) one_failed = std::min(one_failed, decided);
  }
  return std::min(all_decided, one_failed);
}

bool Executor::count_row(const Step& step, bool is_doubtful) {
  if (frame_.observer != nullptr) {
    frame_.observer->arrived(step, is_doubtful);
    return frame_.observer->wants_more();
  }
  if (is_doubtful) {
    frame_.result.is_incomplete = true;
    return true;
  }
  const FoldPlan& fold = *frame_.fold;
  for (const std::size_t output : fold.outputs) {
    const Value value = output_folds_[output] == fold.scope ? read(plan_.outputs[output]) : row_[output];
    states_[fold.scope].fold_rows.push_back(value);
  }
  return ++frame_.result.count < frame_.limit;
}

void Executor::gather_outputs(const FoldPlan& fold) {
  const std::vector<Value>& rows = states_[fold.scope].fold_rows;
  const std::size_t width = fold.outputs.size();
  for (std::size_t column = 0; column < width; ++column) {
    const auto items = scratch_.array<Value>(rows.size() / width);
    for (std::size_t row = 0; row < items.size(); ++row) items[row] = rows[row * width + column];
    row_[fold.outputs[column]] = Value::list(items);
  }
}

}  // namespace seamlint::engine
