#include "engine/exec/executor.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include "base/lists.h"
#include "base/text.h"
#include "engine/exec/compare.h"
#include "engine/exec/place.h"

namespace seamlint::engine {
namespace {

bool reads_field(const CheckedQuery& query, ScopeId id, std::string_view field) {
  const auto is_it = [&](const auto& user) {
    const Subject& subject = user.subject;
    if (subject.scope != id) return false;
    return subject.computation == nullptr
               ? subject.name == field
               : has_item(subject.computation->inputs, field, &Computation::Input::property);
  };
  const Scope& scope = query.scopes[id];
  for (ScopeId child = id + 1; child < scope.end; child = query.scopes[child].end) {
    const Scope& below = query.scopes[child];
    if (below.is_self ? reads_field(query, child, field) : below.edge.text == field) return true;
  }
  return std::ranges::any_of(scope.filters, is_it) || std::ranges::any_of(query.tags, is_it) ||
         std::ranges::any_of(query.outputs, is_it);
}

[[noreturn]] void fail_wrong_type(const Scope& scope, const Type& type) {
  throw std::logic_error(fmt::format("the edge `{}` gave a `{}`", scope.edge.text, type.name));
}

}  // namespace

/// Runs the rest of the block for each neighbour, or in a recursion queues it.
template <bool is_recursion>
class Executor::Visitor final : public Neighbors {
 public:
  Visitor(Executor& executor, const Step& step, bool is_doubtful, std::uint64_t depth = 0)
      : executor_(executor), step_(step), is_doubtful_(is_doubtful), depth_(depth) {}

  bool is_wanted() const { return is_wanted_; }
  bool is_complete() const { return is_complete_; }
  std::span<const Test* const> key_sought() const { return {&key_sought_, key_sought_ != nullptr ? 1U : 0U}; }

  std::optional<Value> known(std::string_view property) override {
    for (const Test* test : step_.expansion->known) {
      // An index serves every outer row, so it cannot be narrowed by the tags of one.
      const bool is_usable = test->operand.tag == nullptr ||
                             (executor_.frame_.index == nullptr && !executor_.is_absent(test->operand));
      if (!is_usable || test->filter->subject.name != property) continue;
      const Value value = executor_.value_of(test->operand);
      if (value.is_unknown()) continue;
      key_sought_ = test;
      return value;
    }
    return std::nullopt;
  }

  bool needs(std::string_view field) const override {
    return reads_field(*executor_.plan_.query, step_.expansion->scope, field);
  }

  Arena& keeper() override { return executor_.keeper_; }

 private:
  bool visit(const void* object, Backing backing) override {
    const Vertex vertex = executor_.graph_.vertex(object, backing);
    if constexpr (is_recursion) {
      executor_.states_[step_.expansion->scope].pending.emplace_back(vertex, depth_);
      return true;
    } else {
      return executor_.enter(step_, vertex, is_doubtful_);
    }
  }

  Executor& executor_;
  const Step& step_;
  bool is_doubtful_;
  std::uint64_t depth_;
  const Test* key_sought_ = nullptr;
};

Executor::Executor(const Plan& plan, Session& session, const RowSink& sink)
    : plan_(plan),
      session_(session),
      graph_(session.graph()),
      sink_(sink),
      keeper_(session.new_arena()),
      slots_(plan.query->scopes.size()),
      tags_(plan.tags.size()),
      row_(plan.outputs.size()),
      states_(slots_.size()),
      counts_(plan.step_count) {
  for (const Reader& output : plan.outputs) output_folds_.push_back(plan.query->scopes[output.home].fold);
}

void Executor::run(Observer* observer) {
  frame_.observer = observer;
  slots_[0] = session_.root();
  run_from(plan_.block.data(), false);
}

// These two run for every filter of every row.
[[gnu::always_inline]] inline Truth Executor::evaluate(const Test& test) {
  if (!slots_[test.subject.home] || is_absent(test.operand)) return Truth::yes;
  if (test.subject.kind == Subject::Kind::count) return evaluate_count(test);
  const Value operand = value_of(test.operand);
  const bool has_tagged_pattern = test.op.comparison == Comparison::regex && test.pattern == nullptr;
  return compare(test.op, read(test.subject), operand,
                 has_tagged_pattern ? pattern_in(operand) : test.pattern);
}

[[gnu::always_inline]] inline bool Executor::require(const Step& step, bool& is_doubtful) {
  Truth result = Truth::no;
  for (const Test* test : step.tests) {
    result = either(result, evaluate(*test));
    if (result == Truth::yes) {
      ++counts_[step.id].passed;
      return true;
    }
  }
  if (result == Truth::no) {
    note_stop(step);
    return false;
  }
  ++counts_[step.id].doubts;
  is_doubtful = true;
  return follows_doubt();
}

Truth Executor::judge(const Test& test) { return evaluate(test); }

/// Whether one more doubtful row can change anything.
bool Executor::follows_doubt() {
  if (frame_.observer == nullptr) return !frame_.result.is_incomplete;
  if (frame_.observer->doubt_budget == 0) return false;
  --frame_.observer->doubt_budget;
  return true;
}

bool Executor::run_from(const Step* step, bool is_doubtful) {
  for (;; ++step) {
    switch (step->kind) {
      case Step::Kind::expand:
        return step->join != nullptr ? expand_or_probe(*step, is_doubtful) : expand(*step, is_doubtful);
      case Step::Kind::emit:
        return emit(*step, is_doubtful);
      case Step::Kind::count:
        return count_row(*step, is_doubtful);
      case Step::Kind::record:
        return record_row(is_doubtful);
      case Step::Kind::require:
        if (!require(*step, is_doubtful)) return true;
        break;
      default:
        apply(*step, is_doubtful);
    }
  }
}

/// Runs a step that does not loop, and says whether the row goes on.
bool Executor::apply(const Step& step, bool& is_doubtful) {
  if (step.kind == Step::Kind::load_tag) {
    const Reader& reader = plan_.tags[step.tag];
    const bool is_lower_bound =
        reader.kind == Subject::Kind::count && states_[reader.scope].fold.is_incomplete;
    tags_[step.tag] = is_lower_bound ? Value(unknown) : read(reader);
    return true;
  }
  if (step.kind == Step::Kind::fold) {
    run_fold(*step.fold);
    return true;
  }
  return require(step, is_doubtful);
}

bool Executor::expand(const Step& step, bool is_doubtful) {
  const Expansion& expansion = *step.expansion;
  const Scope& scope = *expansion.checked;
  const Vertex parent = slots_[expansion.parent];
  if (!parent) return enter_absent(step, is_doubtful);
  if (scope.is_self) {
    if (expansion.admission[parent.type] == Expansion::Admission::rejected) note_stop(step);
    return enter(step, parent, is_doubtful);
  }

  const bool has_tags = !expansion.tagged_arguments.empty();
  const Truth can_follow = has_tags ? load_arguments(expansion) : Truth::yes;
  const Arguments arguments(has_tags ? states_[expansion.scope].arguments : expansion.arguments);
  if (can_follow == Truth::yes && scope.depth != 0) return recurse(step, arguments, is_doubtful);

  const StepCounts before = counts_[step.id];
  Visitor<false> visitor(*this, step, is_doubtful);
  if (can_follow == Truth::yes) {
    expansion.edge[parent.type](parent.object, arguments, visitor);
  } else {
    if (can_follow == Truth::unknown) visitor.mark_incomplete();
    if (scope.depth != 0 && !enter(step, parent, is_doubtful)) return false;
  }
  const bool is_empty = counts_[step.id].visited == before.visited;
  if (!visitor.is_complete()) {
    note_incomplete(step);
    const bool may_go_on = is_empty && (scope.is_optional || scope.is_single) && frame_.observer != nullptr;
    if (may_go_on && follows_doubt()) return enter_absent(step, true);
  } else if (is_empty && scope.is_optional) {
    return enter_absent(step, is_doubtful);
  } else if (counts_[step.id].passed == before.passed) {
    note_empty(step, visitor.key_sought());
  }
  return visitor.is_wanted();
}

/// Keeps its own stack, since a chain of commits is deeper than the machine's.
bool Executor::recurse(const Step& step, const Arguments& arguments, bool is_doubtful) {
  const Expansion& expansion = *step.expansion;
  const std::uint64_t max_depth = expansion.checked->depth;
  auto& pending = states_[expansion.scope].pending;
  pending.assign(1, {slots_[expansion.parent], 0});
  std::unordered_set<Vertex, VertexHash> seen;
  while (!pending.empty()) {
    const auto [vertex, depth] = pending.back();
    pending.pop_back();
    if (max_depth == Scope::unbounded && !seen.insert(vertex).second) continue;
    if (!enter(step, vertex, is_doubtful)) return false;

    const EdgeResolver& edge = expansion.edge[vertex.type];
    if (depth == max_depth || !edge) continue;
    const auto first_child = static_cast<std::ptrdiff_t>(pending.size());
    Visitor<true> visitor(*this, step, is_doubtful, depth + 1);
    edge(vertex.object, arguments, visitor);
    if (!visitor.is_complete()) note_incomplete(step);
    std::reverse(pending.begin() + first_child, pending.end());
  }
  return true;
}

inline bool Executor::enter(const Step& step, Vertex vertex, bool is_doubtful) {
  const Expansion& expansion = *step.expansion;
  StepCounts& counts = counts_[step.id];
  ++counts.visited;
  ++total_visits_;
  if (const auto admission = expansion.admission[vertex.type]; admission != Expansion::Admission::accepted) {
    if (admission == Expansion::Admission::rejected) return true;
    fail_wrong_type(*expansion.checked, graph_.schema().types()[vertex.type]);
  }
  ++counts.passed;
  slots_[expansion.scope] = vertex;
  const Arena::Mark mark = scratch_.mark();
  const bool is_wanted = run_from(&step + 1, is_doubtful);
  if (expansion.frees_values) scratch_.rewind(mark);
  return is_wanted;
}

bool Executor::enter_absent(const Step& step, bool is_doubtful) {
  ++counts_[step.id].passed;
  slots_[step.expansion->scope] = {};
  return run_from(&step + 1, is_doubtful);
}

/// Says whether the edge can be followed: not with a null where a value is required, nor with an unknown.
Truth Executor::load_arguments(const Expansion& expansion) {
  auto& arguments = states_[expansion.scope].arguments;
  arguments = expansion.arguments;
  Truth can_follow = Truth::yes;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value value = arguments[i].value = value_of(expansion.tagged_arguments[i]);
    if (value.is_unknown()) can_follow = both(can_follow, Truth::unknown);
    if (value.is_null() && expansion.checked->arguments[i].operand.type.is_required()) can_follow = Truth::no;
  }
  return can_follow;
}

void Executor::note_empty(const Step& step, std::span<const Test* const> keys_sought) {
  if (frame_.observer == nullptr) return;
  states_[step.expansion->scope].keys_sought.assign(keys_sought.begin(), keys_sought.end());
  frame_.observer->stopped(step);
}

void Executor::note_incomplete(const Step& step) {
  ++counts_[step.id].doubts;
  if (frame_.index == nullptr) {
    frame_.result.is_incomplete = true;
    if (frame_.observer != nullptr) frame_.observer->met_gap(step);
    return;
  }
  frame_.index->add_gap({frame_.index->add_row(slots_, frame_.join->scopes, true),
                         static_cast<std::uint32_t>(&step - frame_.join->build.data())});
}

std::span<const Value> Executor::current_row() {
  for (std::size_t i = 0; i < row_.size(); ++i) {
    if (output_folds_[i] == 0) row_[i] = read(plan_.outputs[i]);
  }
  return row_;
}

bool Executor::emit(const Step& step, bool is_doubtful) {
  if (frame_.observer != nullptr) frame_.observer->arrived(step, is_doubtful);
  if (is_doubtful) return true;
  ++counts_[step.id].passed;
  return sink_(current_row());
}

Truth Executor::evaluate_count(const Test& test) {
  if (test.own_fold != nullptr) run_fold(*test.own_fold);
  const FoldResult& fold = states_[test.subject.scope].fold;
  const Value operand = value_of(test.operand);
  const Truth result = fold.is_incomplete ? compare_lower_bound(test.op, fold.count, operand)
                                          : compare(test.op, Value::natural(fold.count), operand, nullptr);
  return test.filter->because != nullptr ? either(result, Truth::unknown) : result;
}

const Pattern* Executor::pattern_in(const Value& tag) {
  if (tag.kind() != Value::Kind::string) return nullptr;
  return &bench_.pattern(tag.as_string());
}

Value Executor::read_implicit(const Reader& reader, Vertex vertex) {
  switch (reader.kind) {
    case Subject::Kind::type_name:
      return Value::string(graph_.schema().types()[vertex.type].name);
    case Subject::Kind::identity:
      // An object and its first member share an address, and addresses leave the top bits free.
      return Value::natural(reinterpret_cast<std::uintptr_t>(vertex.object) ^
                            (std::uint64_t{vertex.type} << 48U));
    case Subject::Kind::computed:
      return compute(reader, vertex);
    case Subject::Kind::count:
      return Value::natural(states_[reader.scope].fold.count);
    default:
      return Value::scalar(scratch_.keep(Place{graph_.span_of(vertex)}));
  }
}

Value Executor::compute(const Reader& reader, Vertex vertex) {
  const auto inputs = scratch_.array<Value>(reader.parts.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [property, operand] = reader.parts[i];
    inputs[i] = reader.computation->inputs[i].property.empty()
                    ? value_of(operand)
                    : property[vertex.type](vertex.object, scratch_);
  }
  return evaluate_expression(reader.computation->expression, inputs, bench_);
}

}  // namespace seamlint::engine
