#include "engine/schema/schema.h"

#include <algorithm>

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/schema/sdl_parser.h"
#include "engine/schema/validate.h"

namespace seamlint::engine {
namespace {

bool is_built_in_scalar(std::string_view name) {
  return is_one_of(name, {"String", "Int", "Boolean", "Float", "ID"});
}

bool lists_interface(const Type& type, std::string_view name) {
  return std::ranges::any_of(type.interfaces, [&](const syntax::Name& own) { return own.text == name; });
}

void check_interface_names(const Schema& schema, const Type& type) {
  for (const syntax::Name& name : type.interfaces) {
    if (schema.require(name).kind != Type::Kind::interface) {
      reject(name.span, fmt::format("`{}` is not an interface", name.text));
    }
  }
}

void inherit_interfaces(const Schema& schema, Type& type) {
  for (std::size_t i = 0; i < type.interfaces.size(); ++i) {
    const Type& interface = *schema.find(type.interfaces[i].text);
    if (&interface == &type) continue;
    for (const syntax::Name& further : interface.interfaces) {
      if (!lists_interface(type, further.text)) type.interfaces.push_back(further);
    }
  }
}

/// Goes from the most derived interface up, so that a field which one of them narrows stays narrow.
void inherit_fields(const Schema& schema, Type& type) {
  std::vector<const Type*> interfaces;
  for (const syntax::Name& name : type.interfaces) {
    if (name.text != type.name) interfaces.push_back(schema.find(name.text));
  }
  std::ranges::sort(interfaces, std::greater(),
                    [](const Type* one) { return std::pair(one->interfaces.size(), one->id); });
  for (const Type* interface : interfaces) {
    for (const Field& field : interface->fields) {
      if (type.find_field(field.name) == nullptr) type.fields.push_back(field);
    }
  }
}

}  // namespace

std::string Field::description() const { return string_content(description_token); }
std::string Type::description() const { return string_content(description_token); }

const Field* Type::find_field(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string_view> Type::field_names() const {
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  return names;
}

bool Type::is_a(const Type& other) const { return this == &other || lists_interface(*this, other.name); }

Schema::Schema(std::span<const Source* const> parts, Inheritance inheritance) {
  SchemaDefinitions definitions;
  for (const Source* part : parts) parse_sdl(*part, definitions);
  types_ = std::move(definitions.types);
  for (Type& type : types_) declare(type);
  for (const Type& extension : definitions.extensions) extend(extension);

  if (!definitions.root) throw Error("the schema has no `schema { query: ... }` block");
  root_ = require(*definitions.root).id;
  if (root().kind != Type::Kind::object) reject(definitions.root->span, "the root must be an object type");

  for (Type& type : types_) {
    check_interface_names(*this, type);
    for (Field& field : type.fields)
      field.is_edge = !is_scalar(field.type.name) && ids_.contains(field.type.name);
  }
  if (inheritance == Inheritance::implied) {
    for (Type& type : types_) inherit_interfaces(*this, type);
    for (Type& type : types_) inherit_fields(*this, type);
  }
  for (const Type& type : types_) validate_type(*this, type);

  for (const Type& type : types_) {
    if (type.kind != Type::Kind::object) continue;
    types_[type.id].object_types.push_back(type.id);
    for (const syntax::Name& name : type.interfaces) types_[ids_[name.text]].object_types.push_back(type.id);
  }
}

void Schema::declare(Type& type) {
  type.id = static_cast<TypeId>(ids_.size());
  if (type.name.starts_with("__")) reject(type.span, "names that start with `__` are reserved");
  if (is_built_in_scalar(type.name) || !ids_.emplace(type.name, type.id).second) {
    reject(type.span, fmt::format("the type `{}` is defined twice", type.name));
  }
}

void Schema::extend(const Type& extension) {
  Type& type = types_[require({extension.name, extension.span}).id];
  if (type.kind != extension.kind) {
    reject(extension.span, fmt::format("`{}` is defined with another keyword", type.name));
  }
  add_all(type.fields, extension.fields);
  add_all(type.values, extension.values);
  for (const syntax::Name& name : extension.interfaces) {
    if (!lists_interface(type, name.text)) type.interfaces.push_back(name);
  }
}

const Type* Schema::find(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? nullptr : &types_[found->second];
}

const Type& Schema::require(const syntax::Name& name) const {
  if (const Type* type = find(name.text)) return *type;
  reject(name.span, fmt::format("there is no type `{}`", name.text), did_you_mean(name.text, type_names()));
}

bool Schema::is_scalar(std::string_view name) const {
  if (is_built_in_scalar(name)) return true;
  const Type* type = find(name);
  return type != nullptr && (type->kind == Type::Kind::scalar || type->kind == Type::Kind::enumeration);
}

const Type* Schema::find_enum(TypeRef type) const {
  const Type* found = find(type.name);
  return found != nullptr && found->kind == Type::Kind::enumeration ? found : nullptr;
}

TypeRef Schema::value_type(TypeRef type) const {
  if (find_enum(type) != nullptr) type.name = "String";
  return type;
}

std::vector<std::string_view> Schema::type_names() const {
  std::vector<std::string_view> names(types_.size());
  std::ranges::transform(types_, names.begin(), &Type::name);
  return names;
}

}  // namespace seamlint::engine
