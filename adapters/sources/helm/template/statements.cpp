#include <algorithm>
#include <array>

#include "adapters/sources/helm/template/evaluator.h"
#include "adapters/sources/helm/template/unknown_branches.h"
#include "adapters/sources/helm/values/print.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// What Go prints for nil. Helm takes it out only at the end, so functions see it.
constexpr std::string_view no_value = "<no value>";

}  // namespace

bool Evaluator::only_formats(Command command) {
  return command[0].kind != Operand::Kind::function ||
         is_one_of(command[0].function->name, {"quote", "nindent", "indent", "toYaml", "squote", "toString",
                                               "print", "printf", "int", "b64enc", "tpl"});
}

std::string_view name_of(Failure::Kind kind) {
  constexpr std::array<std::string_view, 5> names = {"syntax", "evaluation", "demand", "undefined_template",
                                                     "yaml"};
  return names[static_cast<std::size_t>(kind)];
}

void Definitions::add(std::string_view name, const Definition& definition) {
  const auto [entry, is_new] = by_name_.emplace(name, &definition);
  if (!is_new && !definition.is_empty()) entry->second = &definition;
}

void Definitions::add_all_in(const Template& parsed) {
  for (const Definition& definition : parsed.definitions) add(definition.name, definition);
  is_open = is_open || parsed.fault.has_value();
}

const Definition* Definitions::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

const Text& Evaluator::run(const Definition& definition, const Value& dot, Trace& trace,
                           const Node* switched_on) {
  trace_ = &trace;
  switched_on_ = switched_on;
  state_ = {};
  skipped_.clear();
  variables_.clear();
  out_.truncate(0);
  return without_no_value(*captured(definition, dot).text);
}

const Text& Evaluator::without_no_value(const Text& text) { return replace(heap_, text, no_value, Text()); }

Span Evaluator::here() const {
  return state_.statement == nullptr
             ? Span()
             : state_.definition->place(state_.statement->begin, state_.statement->end);
}

void Evaluator::fail(std::string_view message, Failure::Kind kind) const {
  throw Failure{kind, here(), replace_all(message, unknown_mark, "...")};
}

void Evaluator::run_definition(const Definition& definition, const Value& dot) {
  if (state_.depth == max_include_depth)
    throw LimitReached{fmt::format("`include` and `tpl` nest more than {} deep", max_include_depth)};
  const State outer =
      std::exchange(state_, {&definition, nullptr, variables_.size(), state_.depth + 1, state_.doubts});
  heap_.spend(definition.slots);
  variables_.resize(variables_.size() + definition.slots);
  variables_[state_.first_variable] = {dot, state_.doubts};
  try {
    run_block(definition.body, dot);
  } catch (Failure& failure) {
    state_ = outer;
    if (!failure.span) failure.span = here();
    throw;
  }
  variables_.resize(state_.first_variable);
  state_ = outer;
}

Evaluator::Flow Evaluator::run_block(const Block& block, const Value& dot) {
  const Heap::Level level(heap_);
  for (const Statement& statement : block.statements()) {
    heap_.spend();
    state_.statement = &statement;
    if (const Flow flow = run_statement(statement, dot); flow != Flow::onward) return flow;
  }
  return Flow::onward;
}

Evaluator::Flow Evaluator::run_statement(const Statement& statement, const Value& dot) {
  switch (statement.kind) {
    case Statement::Kind::text:
      heap_.scan(statement.end - statement.begin);
      out_.append(*state_.definition->source, statement.begin, statement.end);
      break;
    case Statement::Kind::action:
    case Statement::Kind::call:
      run_action(statement, dot);
      break;
    case Statement::Kind::condition:
    case Statement::Kind::with:
      return run_condition(statement, dot);
    case Statement::Kind::range:
      return run_range(statement, dot);
    case Statement::Kind::stop_loop:
      return Flow::stop_loop;
    case Statement::Kind::next_turn:
      return Flow::next_turn;
  }
  return Flow::onward;
}

void Evaluator::run_action(const Statement& action, const Value& dot) {
  const Pipeline& pipeline = *action.pipeline;
  state_.is_shown =
      pipeline.slots.empty() && state_.doubts == 0 && std::ranges::all_of(pipeline.commands, only_formats);
  const Value value = evaluate_and_store(pipeline, dot);
  state_.is_shown = false;
  if (!pipeline.slots.empty()) return;
  const std::size_t start = out_.size();
  value.is_nothing() ? out_.append(no_value) : print(heap_, value, out_);
  out_.sign(start, here());
}

void Evaluator::skip(const Block& block) {
  if (block.count == 0 || !skipped_.insert(&block).second) return;
  if (const Span span = state_.definition->place(block.begin, block.end)) trace_->skipped.push_back(span);
}

void Evaluator::note_optional_key(const Statement& condition, const Value& test) {
  constexpr std::size_t longest = 100;
  const bool is_written = test.truth() == Truth::yes;
  const bool is_off =
      test.kind == Value::Kind::boolean && test.origin != nullptr && condition.branches[1].count == 0;
  const Block& body = condition.branches[0];
  if ((!is_written && !is_off) || body.count == 0 || body.first->kind != Statement::Kind::text) return;
  const std::string_view text = state_.definition->source->chars.substr(
      body.first->begin, std::min<std::size_t>(body.first->end - body.first->begin, longest));
  const std::string_view name = trim(before(text, ":"));
  if (name.empty() || !contains(text, ":") || std::ranges::any_of(name, is_space)) return;
  heap_.scan(trace_->optional_keys.size());
  add_once(trace_->optional_keys, Trace::OptionalKey{name, is_written ? nullptr : test.origin});
}

void Evaluator::store(const Pipeline& pipeline, std::size_t slot, const Value& value) {
  if (pipeline.lacks_variable) fail("it assigns to a variable that is not defined; `:=` defines one");
  Variable& variable = variables_[state_.first_variable + slot];
  if (!pipeline.is_assignment) variable.doubts = state_.doubts;
  const bool is_sure = variable.doubts == state_.doubts ||
                       (!value.is_map() && are_equal(heap_, variable.value, value) == Truth::yes);
  variable.value = is_sure ? value : Value::unknown();
}

/// Runs both ways that an unknown condition may go. Neither fails, as it may be the other that is taken.
template <class First, class Second>
Evaluator::Flow Evaluator::run_in_doubt(First first, Second second) {
  const State outer = state_;
  const std::size_t start = out_.size();
  const std::size_t variable_count = variables_.size();
  Flow flow = Flow::onward;
  const auto text_from = [&](auto branch) -> const Text& {
    ++state_.doubts;
    try {
      if (branch() != Flow::onward) flow = Flow::unsure;
    } catch (const Failure&) {
      heap_.spend(cost_of_failure);
      variables_.resize(variable_count);
    }
    state_ = outer;
    return out_.take(heap_, start);
  };
  const Text& one = text_from(first);
  const Text& other = text_from(second);
  one.chars == other.chars ? out_.append(one) : out_.append(text_for_either(one.chars, other.chars));
  out_.sign(start, here());
  return flow;
}

Evaluator::Flow Evaluator::run_condition(const Statement& condition, const Value& dot) {
  const Value value = evaluate_and_store(*condition.pipeline, dot);
  const auto run_body = [&] {
    return run_block(condition.branches[0], condition.kind == Statement::Kind::with ? value : dot);
  };
  const auto run_else = [&] { return run_block(condition.branches[1], dot); };
  const Truth holds = value.truth();
  if (holds == Truth::unknown) return run_in_doubt(run_body, run_else);
  note_optional_key(condition, value);
  skip(condition.branches[holds == Truth::yes ? 1 : 0]);
  return holds == Truth::yes ? run_body() : run_else();
}

Evaluator::Flow Evaluator::run_turn(const Statement& loop, const Value& key, const Value& item) {
  const std::span<const std::size_t> slots = loop.pipeline->slots;
  if (slots.size() == 2) store(*loop.pipeline, slots.front(), key);
  if (!slots.empty()) store(*loop.pipeline, slots.back(), item);
  const Flow flow = run_block(loop.branches[0], item);
  state_.statement = &loop;
  return flow == Flow::next_turn ? Flow::onward : flow;
}

Evaluator::Flow Evaluator::run_turns(const Statement& loop, const Value& items) {
  Flow flow = Flow::onward;
  if (!items.is_map()) {
    const std::int64_t count = items.is_list() ? std::ssize(items.items()) : items.integer;
    for (std::int64_t index = 0; index < count && flow == Flow::onward; ++index)
      flow =
          run_turn(loop, Value::of_int(index), items.is_list() ? items.items()[index] : Value::of_int(index));
    return flow;
  }
  const auto run_perhaps = [&](const Value& key) {
    return run_in_doubt([&] { return run_turn(loop, key, Value::unknown()); }, [] { return Flow::onward; });
  };
  // The body may change the map.
  for (const Map::Entry& entry : heap_.copy_all(items.map->entries())) {
    const Value key = key_of(heap_, entry);
    flow = entry.value.may_be_absent ? run_perhaps(key) : run_turn(loop, key, entry.value);
    if (flow != Flow::onward) return flow;
  }
  return items.map->is_open ? run_perhaps(Value::unknown()) : flow;
}

Evaluator::Flow Evaluator::run_range(const Statement& loop, const Value& dot) {
  const Value items = evaluate(*loop.pipeline, dot);
  const bool has_turns = items.is_list() || items.is_map() || items.kind == Value::Kind::integer;
  if (!has_turns && !items.is_nothing() && !items.is_vague() && items.kind != Value::Kind::file) {
    if (leeway_ == Leeway::none || items.truth() == Truth::yes)
      fail(fmt::format("`range` needs a list or a map, and gets {}", described(items)));
  } else if (items.truth() == Truth::no) {
    skip(loop.branches[0]);
    return run_block(loop.branches[1], dot);
  }
  const std::size_t start = out_.size();
  if (has_turns && run_turns(loop, items) != Flow::unsure) return Flow::onward;
  out_.truncate(start);
  const auto run_any_turn = [&] {
    run_turn(loop, Value::unknown(), Value::unknown());
    return Flow::onward;
  };
  return run_in_doubt(run_any_turn, [&] { return run_block(loop.branches[1], dot); });
}

}  // namespace seamlint::helm
