#include "engine/graph/graph.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"

namespace seamlint::engine {

Graph::Graph(Schema schema, Bindings bindings)
    : schema_(std::move(schema)),
      bindings_(std::move(bindings)),
      concrete_types_(bindings_.types_.size()),
      type_bindings_(schema_.types().size()) {
  for (std::size_t backing = 0; backing < bindings_.types_.size(); ++backing) {
    const TypeBinding* binding = bindings_.types_[backing].get();
    if (binding == nullptr) continue;
    for (const std::string_view name : binding->type_names) {
      const Type* type = schema_.find(name);
      if (type == nullptr || type->kind != Type::Kind::object) {
        throw std::logic_error(fmt::format("`{}` is bound, but is no object type of the schema", name));
      }
      if (type_bindings_[type->id] != nullptr && type_bindings_[type->id] != binding) {
        throw std::logic_error(fmt::format("`{}` is bound to two C++ types", name));
      }
      concrete_types_[backing].push_back(type->id);
      type_bindings_[type->id] = binding;
    }
  }
}

void Graph::fail_unbound() { throw std::logic_error("an edge gave an object whose C++ type is not bound"); }

const FieldBinding* Graph::find_field(TypeId concrete_type, std::string_view name) const {
  const TypeBinding* binding = type_bindings_[concrete_type];
  if (binding == nullptr) return nullptr;
  const auto found = std::ranges::find_if(binding->fields, [&](const FieldBinding& field) {
    return field.name == name &&
           (field.only_on.empty() || field.only_on == schema_.types()[concrete_type].name);
  });
  return found == binding->fields.end() ? nullptr : &*found;
}

const ScalarBinding* Graph::find_scalar(std::string_view name) const {
  const auto found = std::ranges::find(bindings_.scalars_, name, &ScalarBinding::name);
  return found == bindings_.scalars_.end() ? nullptr : &*found;
}

std::string_view Graph::operand_type(std::optional<ScalarId> side) const {
  if (!side) return "String";
  const auto found = std::ranges::find(bindings_.scalars_, *side, &ScalarBinding::id);
  if (found == bindings_.scalars_.end())
    throw std::logic_error("an operator takes a scalar that is not bound");
  return found->name;
}

Span Graph::span_of(Vertex vertex) const {
  const TypeBinding* binding = vertex ? type_bindings_[vertex.type] : nullptr;
  return binding != nullptr && binding->span ? binding->span(vertex.object) : Span();
}

std::vector<std::string> Graph::mismatches() const {
  std::vector<std::string> problems;
  for (const Type& type : schema_.types()) {
    if (type.kind == Type::Kind::scalar && find_scalar(type.name) == nullptr) {
      problems.push_back(fmt::format("the scalar `{}` is not bound", type.name));
    }
    if (type.kind != Type::Kind::object) continue;
    for (const Field& field : type.fields) {
      const FieldBinding* binding = find_field(type.id, field.name);
      if (binding == nullptr || static_cast<bool>(binding->edge) != field.is_edge) {
        problems.push_back(fmt::format("the {} `{}.{}` has no resolver", field.is_edge ? "edge" : "property",
                                       type.name, field.name));
      }
    }
  }
  for (std::size_t backing = 0; backing < bindings_.types_.size(); ++backing) {
    if (!bindings_.types_[backing]) continue;
    const TypeBinding& binding = *bindings_.types_[backing];
    for (const FieldBinding& field : binding.fields) {
      const auto declares = [&](TypeId id) { return schema_.types()[id].find_field(field.name) != nullptr; };
      const bool is_repeat = std::ranges::count(binding.fields, field.name, &FieldBinding::name) > 1;
      if (is_repeat || std::ranges::none_of(concrete_types_[backing], declares)) {
        problems.push_back(fmt::format("the resolver `{}` of `{}` {}", field.name,
                                       join(binding.type_names, ", "),
                                       is_repeat ? "is bound twice" : "has no field"));
      }
    }
  }
  return problems;
}

}  // namespace seamlint::engine
