#include "engine/schema/validate.h"

#include <algorithm>

#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/literal.h"

namespace seamlint::engine {
namespace {

void validate_parameter(const Schema& schema, const syntax::Parameter& parameter) {
  if (!schema.is_scalar(parameter.type.name)) {
    reject(parameter.name.span, fmt::format("a parameter cannot have the type `{}`", parameter.type.name));
  }
  Arena arena;
  const LiteralType type{schema.value_type(parameter.type), schema.find_enum(parameter.type)};
  if (parameter.default_value && !fit_literal(*parameter.default_value, type, nullptr, arena)) {
    reject(parameter.default_value->span, fmt::format("this default is no `{}`", parameter.type.text()));
  }
}

void validate_field(const Schema& schema, const Type& type, const Field& field) {
  if (field.name.starts_with("__")) reject(field.span, "names that start with `__` are reserved");
  if (type.find_field(field.name) != &field) {
    reject(field.span, fmt::format("`{}` has the field `{}` twice", type.name, field.name));
  }
  if (!field.is_edge) {
    if (!schema.is_scalar(field.type.name)) {
      reject(field.span, fmt::format("there is no type `{}`", field.type.name),
             did_you_mean(field.type.name, schema.type_names()));
    }
    if (!field.parameters.empty()) reject(field.span, "a property cannot have parameters");
    if (&type == &schema.root()) reject(field.span, "the root type can only have edges");
    return;
  }
  if (field.type.name == schema.root().name) reject(field.span, "an edge cannot lead to the root type");
  if (field.type.depth > 1) reject(field.span, "an edge cannot be a list of lists");
  for (const syntax::Parameter& parameter : field.parameters) validate_parameter(schema, parameter);
}

bool has_every_bang_of(TypeRef type, TypeRef other) {
  return type.depth == other.depth && (other.required_bits & ~type.required_bits) == 0;
}

void validate_inherited(const Schema& schema, const Field& field, const Field& inherited, const Type& from) {
  const bool is_subtype =
      field.type.name == inherited.type.name ||
      (field.is_edge && inherited.is_edge && schema.target(field).is_a(schema.target(inherited)));
  if (!is_subtype || !has_every_bang_of(field.type, inherited.type)) {
    reject(field.span, fmt::format("`{}` is a `{}` in `{}`, so it cannot be a `{}`", field.name,
                                   inherited.type.text(), from.name, field.type.text()));
  }
  const auto is_kept = [&](const syntax::Parameter& wanted) {
    return std::ranges::any_of(field.parameters, [&](const syntax::Parameter& own) {
      return own.name.text == wanted.name.text && own.type.name == wanted.type.name &&
             has_every_bang_of(wanted.type, own.type);
    });
  };
  if (field.parameters.size() != inherited.parameters.size() ||
      !std::ranges::all_of(inherited.parameters, is_kept)) {
    reject(field.span,
           fmt::format("`{}` must keep the parameters that it has in `{}`", field.name, from.name),
           "a parameter may only lose a `!`");
  }
}

void validate_implementation(const Schema& schema, const Type& type, const syntax::Name& name) {
  const Type& interface = *schema.find(name.text);
  for (const syntax::Name& further : interface.interfaces) {
    if (further.text == type.name)
      reject(name.span, fmt::format("`{}` ends up implementing itself", type.name));
    if (!type.is_a(*schema.find(further.text))) {
      reject(name.span, fmt::format("`{}` must also implement `{}`", type.name, further.text));
    }
  }
  for (const Field& inherited : interface.fields) {
    const Field* field = type.find_field(inherited.name);
    if (field == nullptr) {
      reject(name.span,
             fmt::format("`{}` lacks the field `{}` of `{}`", type.name, inherited.name, name.text));
    }
    if (field->span != inherited.span) validate_inherited(schema, *field, inherited, interface);
  }
}

void validate_enum(const Type& type) {
  if (type.values.empty()) reject(type.span, "an enum needs a value");
  for (const EnumValue& value : type.values) {
    for (const EnumValue& earlier : std::span(type.values.data(), &value)) {
      if (earlier.word.text == value.word.text || earlier.text == value.text) {
        reject(value.word.span, fmt::format("`{}` has this value twice", type.name));
      }
    }
  }
}

}  // namespace

void validate_type(const Schema& schema, const Type& type) {
  if (type.kind == Type::Kind::enumeration) validate_enum(type);
  for (const Field& field : type.fields) validate_field(schema, type, field);
  for (const syntax::Name& name : type.interfaces) validate_implementation(schema, type, name);
  if (type.interfaces.size() < 2) return;
  for (const Field& field : type.fields) {
    if (const auto origins = origins_of(schema, type, field.name); origins.size() > 1) {
      reject(type.span, fmt::format("`{}` gets the field `{}` from both `{}` and `{}`", type.name, field.name,
                                    origins[0]->name, origins[1]->name));
    }
  }
}

std::vector<const Type*> origins_of(const Schema& schema, const Type& type, std::string_view field) {
  const auto has_field = [&](const syntax::Name& name) {
    return schema.find(name.text)->find_field(field) != nullptr;
  };
  std::vector<const Type*> origins;
  for (const syntax::Name& name : type.interfaces) {
    const Type* interface = schema.find(name.text);
    if (has_field(name) && std::ranges::none_of(interface->interfaces, has_field))
      origins.push_back(interface);
  }
  if (origins.empty()) origins.push_back(&type);
  return origins;
}

}  // namespace seamlint::engine
