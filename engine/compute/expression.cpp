#include "engine/compute/expression.h"

#include <algorithm>

namespace seamlint::engine {

Value evaluate_expression(const Expression& expression, std::span<const Value> inputs, Workbench& bench) {
  if (expression.kind == Expression::Kind::number) return expression.number;
  if (expression.kind == Expression::Kind::text) return Value::string(expression.text);
  if (expression.kind == Expression::Kind::input) return inputs[expression.input];

  const auto values = bench.arena.array<Value>(expression.arguments.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = evaluate_expression(expression.arguments[i], inputs, bench);
  }
  if (expression.kind == Expression::Kind::spelled)
    return spell_scalar(*expression.scalar, values[0], bench.arena);
  if (expression.function->nulls != Function::Nulls::replaces_null) {
    const auto doubtful = std::ranges::find_if(values, &Value::is_unknown);
    if (doubtful != values.end()) return doubtful->cause();
    if (std::ranges::any_of(values, &Value::is_null)) return {};
  }
  return expression.function->call({values, bench});
}

Value spell_scalar(const ScalarBinding& scalar, const Value& text, Arena& arena) {
  if (text.kind() == Value::Kind::string) {
    const Value parsed = scalar.parse(text.as_string(), arena);
    return parsed.is_null() ? Value(unknown) : parsed;
  }
  if (text.kind() != Value::Kind::list) return text.is_unknown() ? text.cause() : text;
  std::vector<Value> items;
  for (const Value& item : text.as_list()) items.push_back(spell_scalar(scalar, item, arena));
  return to_value(items, arena);
}

}  // namespace seamlint::engine
