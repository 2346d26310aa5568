#include <algorithm>

#include "adapters/sources/helm/template/evaluator.h"
#include "adapters/sources/helm/template/methods.h"
#include "adapters/sources/helm/values/print.h"
#include "base/text.h"

namespace seamlint::helm {
namespace {

/// What an installer is expected to fill in.
bool is_unset(const Value& value) {
  return value.is_nothing() || (value.is_string() && value.chars().empty());
}

}  // namespace

Value Evaluator::evaluate(const Pipeline& pipeline, const Value& dot) {
  const Heap::Level level(heap_);
  const bool was_demanded = std::exchange(state_.is_demanded, state_.is_demanded || pipeline.calls_required);
  Value value;
  for (const Command& command : pipeline.commands) {
    value = evaluate(command, dot, &command == pipeline.commands.data() ? nullptr : &value);
    if (value.kind == Value::Kind::nil) value.kind = Value::Kind::missing;
  }
  state_.is_demanded = was_demanded;
  return value;
}

Value Evaluator::evaluate_and_store(const Pipeline& pipeline, const Value& dot) {
  const Value value = evaluate(pipeline, dot);
  for (const std::size_t slot : pipeline.slots) store(pipeline, slot, value);
  return value;
}

std::vector<Value> Evaluator::arguments_of(Command command, const Value& dot, const Value* piped) {
  std::vector<Value> arguments;
  if (command.size() > 1 || piped != nullptr) arguments.reserve(command.size());
  for (const Operand& operand : command.subspan(1)) arguments.push_back(evaluate(operand, dot));
  if (piped != nullptr) arguments.push_back(*piped);
  return arguments;
}

Value Evaluator::evaluate(Command command, const Value& dot, const Value* piped) {
  const Operand& head = command.front();
  heap_.spend(1 + head.fields.size());
  const bool is_call = head.kind == Operand::Kind::function && head.fields.empty();
  if (is_call && (head.function->name == "and" || head.function->name == "or"))
    return short_circuit(command, dot, piped);
  const bool was_shown =
      std::exchange(state_.is_shown, state_.is_shown && (!is_call || only_formats(command)));
  std::vector<Value> arguments = arguments_of(command, dot, piped);
  state_.is_shown = was_shown;
  if (is_call) return call(*head.function, arguments);
  if (head.fields.empty() && !arguments.empty()) fail("only a function can take arguments");

  Value value = dot;
  if (head.kind == Operand::Kind::variable) value = variables_[state_.first_variable + head.slot].value;
  if (head.kind == Operand::Kind::constant) value = *head.constant;
  if (head.kind == Operand::Kind::function) value = call(*head.function, {});
  if (head.kind == Operand::Kind::pipeline) value = evaluate_and_store(*head.pipeline, dot);
  if (head.fields.empty()) return value;
  for (const std::string_view name : head.fields.first(head.fields.size() - 1))
    value = field_of(value, name, {});

  const Value result = field_of(value, head.fields.back(), arguments);
  if (!state_.is_shown || !value.is_map()) return result;
  if (result.is_nothing() && result.miss != nullptr) trace_->misses.push_back({here(), result.miss});
  const bool gets_literal =
      head.fields.back() == "Get" && command.size() == 2 && command[1].kind == Operand::Kind::constant;
  if (gets_literal && value.map->type == Map::Type::files &&
      value.map->find(arguments[0].chars()) == nullptr) {
    const Text& name = text_of(heap_, arguments[0]);
    trace_->missing_files.push_back({name.place(0, name.chars.size()), name.chars, value.map});
  }
  return result;
}

Value Evaluator::field_of(const Value& holder, std::string_view name, std::span<const Value> arguments) {
  if (holder.is_unknown()) return Value::unknown();
  if (holder.kind == Value::Kind::missing) return {};
  if (holder.kind == Value::Kind::nil) {
    if (leeway_ == Leeway::any_key || (leeway_ != Leeway::none && state_.is_demanded))
      return Value::unknown();
    if (holder.miss == nullptr) fail(fmt::format("it reads `{}` of something that has no value", name));
    fail(fmt::format("it reads `{}` below `{}`, which no values set", name,
                     path_of(*holder.miss->map, holder.miss->key)));
  }
  try {
    if (const std::optional<Value> result = call_method(heap_, holder, name, arguments)) return *result;
  } catch (const CallFailure& failure) {
    heap_.spend(cost_of_failure);
    if (leeway_ != Leeway::none && std::ranges::any_of(arguments, is_unset)) return Value::unknown();
    fail(fmt::format("`{}` fails: {}", name, failure.message));
  }
  if (holder.is_vague()) return Value::unknown();
  if (!holder.is_map()) fail(fmt::format("it reads `{}` of {}, which has no keys", name, described(holder)));
  if (!arguments.empty()) fail(fmt::format("`{}` is no function, and takes no arguments", name));
  Value found = holder.map->get(name);
  if (switched_on_ != nullptr && found.origin == switched_on_ && found.kind == Value::Kind::boolean)
    found.boolean = true;
  if (!found.is_nothing()) return found;
  if (holder.map->type >= Map::Type::record) fail(fmt::format("there is no field `{}`", name));
  if (holder.map->type == Map::Type::strings) return make_string(heap_, "");
  if (holder.map->parent != nullptr) found.miss = &heap_.keep(Miss{holder.map, name});
  return found;
}

Value Evaluator::short_circuit(Command command, const Value& dot, const Value* piped) {
  const Truth decides = truth(command.front().function->name == "or");
  const State outer = state_;
  state_.is_shown = false;
  Value value = piped != nullptr ? *piped : Value();
  bool is_sure = true;
  for (std::size_t index = 1; index < command.size() + (piped != nullptr ? 1 : 0); ++index) {
    try {
      value = index < command.size() ? evaluate(command[index], dot) : *piped;
    } catch (const Failure&) {
      // An unknown operand before it may have been its guard.
      if (is_sure) throw;
      heap_.spend(cost_of_failure);
      value = Value::unknown();
    }
    if (value.truth() == decides) break;
    is_sure = is_sure && value.truth() != Truth::unknown;
  }
  state_ = outer;
  if (is_sure) return value;
  // Which operand it gives is open, but not whether that is true.
  if (value.truth() != decides) return Value::unknown();
  return decides == Truth::no || value.kind == Value::Kind::boolean ? value : Value::unknown();
}

Value Evaluator::call(const Function& function, std::span<Value> arguments) {
  try {
    check_arguments(heap_, function, arguments);
    // It would print `%!s(<nil>)` where the installer's value belongs.
    if (function.name == "printf" && leeway_ != Leeway::none &&
        std::ranges::any_of(arguments, &Value::is_nothing))
      return Value::unknown();
    if (function.run != nullptr) return apply(function, {heap_, patterns_, arguments, state_.doubts > 0});
  } catch (const CallFailure& failure) {
    heap_.spend(cost_of_failure);
    const bool looks_into_values = leeway_ == Leeway::any_key || function.name == "index";
    if (leeway_ != Leeway::none && (looks_into_values || std::ranges::any_of(arguments, is_unset)))
      return Value::unknown();
    fail(fmt::format("`{}` fails: {}", function.name, failure.message));
  }
  if (function.name == "include") return include(arguments[0], arguments[1]);
  if (function.name == "tpl") return run_text(arguments[0], arguments[1]);
  if (function.name == "required" && !is_unset(arguments[1])) return arguments[1];
  if (function.name == "required" && leeway_ != Leeway::none) return Value::unknown();
  fail(trim(text_of(heap_, arguments[0]).chars), Failure::Kind::demand);
}

Value Evaluator::captured(const Definition& definition, const Value& dot) {
  const std::size_t start = out_.size();
  try {
    run_definition(definition, dot);
  } catch (const Failure&) {
    out_.truncate(start);
    throw;
  }
  return Value::of(out_.take(heap_, start));
}

Value Evaluator::include(const Value& name, const Value& dot) {
  if (name.is_vague()) return Value::unknown();
  const Definition* definition = inner_definitions_.find(name.chars());
  if (definition == nullptr) definition = definitions_.find(name.chars());
  if (definition != nullptr) return captured(*definition, dot.is_nothing() ? Value() : dot);
  if (definitions_.is_open) return Value::unknown();
  fail(fmt::format("no template is named `{}`", name.chars()), Failure::Kind::undefined_template);
}

Value Evaluator::run_text(const Value& text, const Value& dot) {
  if (text.is_unknown() || !contains(text.chars(), "{{")) return text;
  const Template& parsed = heap_.keep(parse_template(heap_, *text.text));
  if (parsed.fault) {
    if (text.is_vague()) return Value::unknown();
    throw Failure{Failure::Kind::evaluation, parsed.fault->span ? parsed.fault->span : here(),
                  "`tpl` fails: " + parsed.fault->message};
  }
  inner_definitions_.add_all_in(parsed);
  return Value::of(without_no_value(*captured(parsed.root, dot).text));
}

}  // namespace seamlint::helm
