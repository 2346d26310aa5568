#include "engine/language/literal.h"

#include <charconv>

#include "base/text.h"
#include "engine/graph/graph.h"

namespace seamlint::engine {
namespace {

template <class Number>
std::optional<Value> number_value(std::string_view text, Value (*make)(Number)) {
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return make(number);
}

std::optional<Value> fit_string(std::string_view text, std::string_view type, const Graph* graph,
                                Arena& arena) {
  if (is_one_of(type, {"Int", "Float", "Boolean"})) return std::nullopt;
  if (graph == nullptr || is_one_of(type, {"String", "ID"})) return Value::string(arena.copy(text));
  const ScalarBinding* scalar = graph->find_scalar(type);
  if (scalar == nullptr || !scalar->parse) return std::nullopt;
  const Value parsed = scalar->parse(arena.copy(text), arena);
  return parsed.is_null() ? std::nullopt : std::optional(parsed);
}

}  // namespace

std::optional<Value> fit_literal(const syntax::Literal& literal, TypeRef type, const Graph* graph,
                                 Arena& arena) {
  using Kind = syntax::Literal::Kind;
  if (literal.kind == Kind::null) return type.is_required() ? std::nullopt : std::optional(Value());
  if (type.is_list() != (literal.kind == Kind::list)) return std::nullopt;
  if (type.is_list()) {
    const auto items = arena.array<Value>(literal.items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto item = fit_literal(literal.items[i], type.item(), graph, arena);
      if (!item) return std::nullopt;
      items[i] = *item;
    }
    return Value::list(items);
  }
  if (literal.kind == Kind::string) return fit_string(literal.text, type.name, graph, arena);
  if (literal.kind == Kind::boolean && type.is("Boolean")) return Value::boolean(literal.text == "true");
  if (literal.kind == Kind::real && type.is("Float")) return number_value(literal.text, &Value::real);
  if (literal.kind == Kind::integer && type.is("Int")) {
    return literal.text.starts_with('-') ? number_value(literal.text, &Value::integer)
                                         : number_value(literal.text, &Value::natural);
  }
  return std::nullopt;
}

}  // namespace seamlint::engine
