#include "adapters/api/python/read/load/values.h"

#include <algorithm>

#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/functions.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

bool is_data_type_name(std::string_view name) {
  return is_one_of(name, {"bool", "int", "float", "complex", "str", "bytes", "bytearray", "list", "tuple",
                          "set", "frozenset", "dict", "List", "Tuple", "Set", "Dict"});
}

const Item* read_property_call(const Definition& definition, Store& store) {
  const Expression& call = *definition.value;
  const Expression* setter = call.argument(1) != nullptr ? call.argument(1) : call.keyword("fset");
  Property& property = store.make<Property>(definition.name, definition.span);
  if (!call.has_starred())
    property.is_writable = truth(setter != nullptr && !setter->is(Expression::Kind::constant, "None"));
  return &property;
}

/// What a call makes, where that is a class, a property or a function; else null.
const Item* read_made(const Definition& definition, const Scope& scope, Loader& loader) {
  const Expression& call = *definition.value;
  const Decorator maker(call.parts[0], scope, loader);
  if (maker.outside_name == "property") return read_property_call(definition, loader.store);
  if (const Class* type = read_class_call(call, definition.name, scope, loader)) return type;

  const Function* wrapped =
      call.parts.size() == 2 ? as<Function>(loader.resolve(call.parts[1], scope)) : nullptr;
  if (wrapped == nullptr || wrapped->receiver != Function::Receiver::none) return nullptr;
  if (maker.outside_name == "staticmethod")
    return as_method(*wrapped, Function::Receiver::static_call, loader.store);
  if (maker.outside_name == "classmethod")
    return as_method(*wrapped, Function::Receiver::class_object, loader.store);
  Function marked = *wrapped;
  const bool is_same =
      maker.mark(marked) || is_one_of(maker.outside_name, {"functools.cache", "functools.lru_cache"});
  return is_same ? &loader.store.copy(marked) : nullptr;
}

/// What the name stands for, if the assignment makes it another name for `item`; else null.
const Item* as_alias(const Item& item, const Scope& scope, Store& store) {
  const bool in_class = scope.parent != nullptr;
  if (const auto* function = item.as<Function>()) {
    if (function->receiver == Function::Receiver::none && in_class)
      return as_method(*function, Function::Receiver::instance, store);
    return in_class || function->receiver != Function::Receiver::instance ? function : nullptr;
  }
  if (item.kind == Item::Kind::variable) return nullptr;
  // A class attribute that holds a class is a setting, not a second home for that class.
  return in_class == (item.kind == Item::Kind::property) ? &item : nullptr;
}

bool makes_instance(const Item* callee) {
  if (const auto* outside = as<Outside>(callee))
    return outside->name == "functools.partial" || outside->name == "object";
  const auto* type = as<Class>(callee);
  return type != nullptr && !type->derives_from("type") &&
         std::ranges::all_of(type->ancestors, [](const Class* ancestor) { return ancestor->is_readable; });
}

void describe_value(Variable& variable, const Expression& value, const Item* named, const Scope& scope,
                    Loader& loader) {
  variable.value = loader.annotation(value, scope);
  if (value.is_literal()) variable.literal = value.canonical();
  if (is_plain_data(value)) variable.is_class = variable.is_callable = Truth::no;
  if (value.kind == Expression::Kind::lambda) variable.is_class = Truth::no;
  if (value.kind == Expression::Kind::call && makes_instance(loader.resolve(value.parts[0], scope)))
    variable.is_class = Truth::no;
  if (named == nullptr) return;
  variable.target = named;
  if (value.kind == Expression::Kind::subscript) return;
  variable.is_class = named->is_class;
  variable.is_callable = named->is_callable;
  if (const auto* other = named->as<Variable>()) {
    variable.literal = other->literal;
    variable.target = other->target;
  }
}

}  // namespace

bool is_plain_data(const Expression& value) {
  using enum Expression::Kind;
  if (value.kind == call)
    return value.parts[0].kind == name && (is_data_type_name(value.parts[0].text) ||
                                           is_one_of(value.parts[0].text, {"len", "sum", "sorted"}));
  if (value.kind == operation) return !is_one_of(value.text, {"and", "or", ":=", "|", "&", "@", ">>"});
  if (value.kind == other) return !value.span.text().starts_with("await");
  return value.is_literal() || value.is_sequence() || value.kind == dict;
}

bool is_plain_data_type(const Expression& annotation) {
  return is_data_type_name(annotation.kind == Expression::Kind::subscript ? annotation.parts[0].text
                                                                          : annotation.text);
}

bool has_qualifier(const Expression& annotation, std::string_view qualifier) {
  if (annotation.kind == Expression::Kind::string)
    return after_last(before(annotation.text, "["), ".") == qualifier;
  if (annotation.kind != Expression::Kind::subscript) return annotation.text == qualifier;
  const std::string_view outer = annotation.parts[0].text;
  return outer == qualifier || (is_one_of(outer, {"Annotated", "ReadOnly", "Final"}) &&
                                has_qualifier(annotation.parts[1], qualifier));
}

const Item* read_assigned(const Definition& definition, const Scope& scope, Loader& loader) {
  const auto& assignment = *definition.as<python::Assignment>();
  const Expression* value = definition.value;
  // With an annotation it may be a field, or a setting that users replace.
  if (value == &assignment.value && value->kind == Expression::Kind::lambda && !assignment.annotation)
    return read_lambda(definition, scope, loader);
  const Item* named = nullptr;
  if (value != nullptr && value->kind == Expression::Kind::call) {
    if (const Item* made = read_made(definition, scope, loader)) return made;
  } else if (value != nullptr && assignment.kind == python::Assignment::Kind::plain) {
    const bool is_subscript = value->kind == Expression::Kind::subscript;
    named = loader.resolve(is_subscript ? value->parts[0] : *value, scope);
    if (is_subscript && as<Variable>(named) != nullptr) named = nullptr;
    const Item* alias = named != nullptr && !is_subscript ? as_alias(*named, scope, loader.store) : nullptr;
    if (as<Function>(alias) != nullptr && is_operator_name(definition.name))
      return as_operator(*alias->as<Function>(), loader.store);
    if (alias != nullptr) return alias;
  }
  Variable& variable = loader.opaque(definition.name, definition.span);
  variable.annotation = loader.annotation(*assignment.annotation, scope);
  variable.is_final = has_qualifier(*assignment.annotation, "Final");
  if (value != nullptr) describe_value(variable, *value, named, scope, loader);
  if (scope.is_changed(definition.name)) variable.literal = unknown;
  if (scope.parent != nullptr && !scope.is_stub) {
    variable.is_on_class = Truth::yes;
    // What a call makes may be a descriptor.
    if (value != nullptr && (value->kind != Expression::Kind::call || is_plain_data(*value)))
      variable.is_writable = Truth::yes;
  }
  return &variable;
}

}  // namespace seamlint::python_api
