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

const EnumValue* find_enum_value(const syntax::Literal& literal, const Type& enumeration) {
  for (const EnumValue& value : enumeration.values) {
    if (literal.kind == syntax::Literal::Kind::string && literal.text == value.text) return &value;
    if (literal.kind == syntax::Literal::Kind::enumerator && literal.text == value.word.text) return &value;
  }
  return nullptr;
}

}  // namespace

std::optional<Value> fit_literal(const syntax::Literal& literal, LiteralType wanted, const Graph* graph,
                                 Arena& arena) {
  using Kind = syntax::Literal::Kind;
  const TypeRef type = wanted.type;
  if (literal.kind == Kind::null) return type.is_required() ? std::nullopt : std::optional(Value());
  if (type.is_list() != (literal.kind == Kind::list)) return std::nullopt;
  if (type.is_list()) {
    const auto items = arena.array<Value>(literal.items.size());
    wanted.type = type.item();
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto item = fit_literal(literal.items[i], wanted, graph, arena);
      if (!item) return std::nullopt;
      items[i] = *item;
    }
    return Value::list(items);
  }
  if (wanted.enumeration != nullptr) {
    const EnumValue* value = find_enum_value(literal, *wanted.enumeration);
    return value != nullptr ? std::optional(Value::string(value->text)) : std::nullopt;
  }
  if (literal.kind == Kind::string) return fit_string(literal.text, type.name, graph, arena);
  if (literal.kind == Kind::boolean && type.is("Boolean")) return Value::boolean(literal.text == "true");
  const bool is_real =
      literal.kind == Kind::real || (literal.kind == Kind::integer && wanted.takes_int_for_float);
  if (is_real && type.is("Float")) return number_value(literal.text, &Value::real);
  if (literal.kind == Kind::integer && type.is("Int")) {
    return literal.text.starts_with('-') ? number_value(literal.text, &Value::integer)
                                         : number_value(literal.text, &Value::natural);
  }
  return std::nullopt;
}

std::optional<TypeRef> evident_type(const syntax::Literal& literal) {
  using Kind = syntax::Literal::Kind;
  if (literal.kind == Kind::list && !literal.items.empty() && literal.items[0].kind != Kind::list) {
    const std::optional<TypeRef> item = evident_type(literal.items[0]);
    return item ? std::optional(item->list().required()) : std::nullopt;
  }
  const std::string_view name = literal.kind == Kind::string    ? "String"
                                : literal.kind == Kind::integer ? "Int"
                                : literal.kind == Kind::real    ? "Float"
                                : literal.kind == Kind::boolean ? "Boolean"
                                                                : "";
  return name.empty() ? std::nullopt : std::optional(TypeRef{name}.required());
}

const syntax::Literal* find_stray_value(const syntax::Literal& literal, const Type& enumeration) {
  for (const syntax::Literal& item : literal.items) {
    if (const syntax::Literal* stray = find_stray_value(item, enumeration)) return stray;
  }
  const bool is_word =
      literal.kind == syntax::Literal::Kind::string || literal.kind == syntax::Literal::Kind::enumerator;
  return is_word && find_enum_value(literal, enumeration) == nullptr ? &literal : nullptr;
}

std::string help_for_stray_value(const syntax::Literal& stray, const Type& enumeration) {
  std::vector<std::string_view> choices;
  choices.reserve(enumeration.values.size());
  for (const EnumValue& value : enumeration.values) {
    choices.push_back(stray.kind == syntax::Literal::Kind::string ? value.text : value.word.text);
  }
  const std::string nearest = did_you_mean(stray.text, choices);
  return nearest.empty() ? fmt::format("its values are `{}`", join(choices, "`, `")) : nearest;
}

}  // namespace seamlint::engine
