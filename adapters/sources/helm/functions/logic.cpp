#include <compare>

#include "adapters/sources/helm/functions/function.h"
#include "base/text.h"

// Comparisons, choices and types.
namespace seamlint::helm {
namespace {

[[noreturn]] void refuse_to_compare(const Value& left, const Value& right) {
  throw CallFailure{fmt::format("it cannot compare {} with {}", described(left), described(right))};
}

bool holds_guessed_name(const Value& value) {
  return value.is_string() && (value.text->summary().marks & Mark::guessed_name) != 0;
}

Truth is_same(const Call& call, const Value& left, const Value& right) {
  if (left.is_unknown() || right.is_unknown()) return Truth::unknown;
  if (left.is_nothing() || right.is_nothing()) return truth(left.is_nothing() && right.is_nothing());
  if (left.kind != right.kind || left.is_list() || left.is_map()) refuse_to_compare(left, right);
  const Truth is_equal = are_equal(call.heap, left, right);
  const bool depends_on_guess = holds_guessed_name(left) != holds_guessed_name(right) &&
                                !left.chars().empty() && !right.chars().empty();
  return is_equal == Truth::no && depends_on_guess ? Truth::unknown : is_equal;
}

Value equals_any(const Call& call) {
  Truth any = Truth::no;
  for (std::size_t index = 1; index < call.arguments.size() && any != Truth::yes; ++index)
    any = either(any, is_same(call, call[0], call[index]));
  return Value::of(any);
}

std::partial_ordering order_of(const Call& call) {
  if (call[0].kind != call[1].kind || !(call[0].is_number() || call[0].is_string()))
    refuse_to_compare(call[0], call[1]);
  if (call[0].is_string()) return call.chars(0) <=> call.chars(1);
  return call[0].number() <=> call[1].number();
}

/// `chosen` if `condition` holds, or else `other`.
Value choose(Truth condition, const Value& chosen, const Value& other) {
  return condition == Truth::unknown ? Value::unknown() : condition == Truth::yes ? chosen : other;
}

Value first_filled(const Call& call) {
  for (const Value& value : call.arguments) {
    if (value.truth() != Truth::no) return choose(value.truth(), value, value);
  }
  return Value::nil();
}

Value fold_truths(const Call& call, Truth start, Truth (*combine)(Truth, Truth)) {
  for (const Value& value : call.arguments) start = combine(start, value.truth());
  return Value::of(start);
}

Value is_named(const Call& call, std::string_view (*name_of)(const Value&)) {
  return call[0].is_vague() ? Value::unknown() : Value::of(call.chars(0) == name_of(call[1]));
}

}  // namespace

std::span<const Function> logic_functions() {
  using enum Function::Doubt;
  using C = const Call&;
  static constexpr Function functions[] = {
      {"and", "aa*"},
      {"or", "aa*"},
      {"include", "sa"},
      {"tpl", "sm"},
      {"required", "sa"},
      {"fail", "s"},
      {"not", "a", [](C call) { return Value::of(negate(call[0].truth())); }, is_handled},
      {"empty", "a", [](C call) { return Value::of(negate(call[0].truth())); }, is_handled},
      {"all", "a*", [](C call) { return fold_truths(call, Truth::yes, both); }, is_handled},
      {"any", "a*", [](C call) { return fold_truths(call, Truth::no, either); }, is_handled},
      {"eq", "aaa*", equals_any, is_handled},
      {"ne", "aa", [](C call) { return Value::of(negate(is_same(call, call[0], call[1]))); }, is_handled},
      {"lt", "aa", [](C call) { return Value::of(order_of(call) < 0); }},
      {"le", "aa", [](C call) { return Value::of(order_of(call) <= 0); }},
      {"gt", "aa", [](C call) { return Value::of(order_of(call) > 0); }},
      {"ge", "aa", [](C call) { return Value::of(order_of(call) >= 0); }},
      {"deepEqual", "aa", [](C call) { return Value::of(are_equal(call.heap, call[0], call[1])); },
       is_handled},
      {"default", "aa*",
       [](C call) {
         return call.arguments.size() == 1 ? call[0] : choose(call[1].truth(), call[1], call[0]);
       },
       is_handled},
      {"coalesce", "a*", first_filled, is_handled},
      {"ternary", "aab", [](C call) { return choose(call[2].truth(), call[0], call[1]); }, is_handled},
      {"kindOf", "a", [](C call) { return make_string(call.heap, kind_name(call[0])); }, is_text},
      {"typeOf", "a", [](C call) { return make_string(call.heap, type_name(call[0])); }, is_text},
      {"kindIs", "sa", [](C call) { return is_named(call, kind_name); }, is_text},
      {"typeIs", "sa", [](C call) { return is_named(call, type_name); }, is_text},
      {"typeIsLike", "sa", [](C call) { return is_named(call, type_name); }, is_text},
  };
  return functions;
}

}  // namespace seamlint::helm
