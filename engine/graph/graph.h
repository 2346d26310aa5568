#pragma once

#include <string>
#include <vector>

#include "engine/graph/bindings.h"
#include "engine/schema/schema.h"

namespace seamlint::engine {

/// An adapter's object and its concrete type. With no object, it stands for an absent scope.
struct Vertex {
  const void* object = nullptr;
  TypeId type = 0;

  explicit operator bool() const { return object != nullptr; }
  bool operator==(const Vertex&) const = default;
};

/// A schema with the resolvers behind it. Entry points are the edges of the root type, bound like any other.
class Graph {
 public:
  Graph(Schema schema, Bindings bindings);

  const Schema& schema() const { return schema_; }

  Vertex vertex(const void* object, Backing backing) const {
    const auto index = static_cast<std::size_t>(backing);
    if (index >= concrete_types_.size() || concrete_types_[index].empty()) fail_unbound();
    const std::vector<TypeId>& types = concrete_types_[index];
    return {object, types.size() == 1 ? types[0] : types.at(bindings_.types_[index]->type_index(object))};
  }

  template <class T>
  Vertex vertex(const T& object) const {
    return vertex(&object, backing_of<T>);
  }

  /// Null where nothing is bound.
  const FieldBinding* find_field(TypeId concrete_type, std::string_view name) const;
  const ScalarBinding* find_scalar(std::string_view name) const;
  std::span<const OperatorBinding> operators() const { return bindings_.operators_; }
  /// The schema's name for one side of an operator.
  std::string_view operand_type(std::optional<ScalarId> side) const;

  /// Empty for a vertex that is absent or not `Located`.
  Span span_of(Vertex vertex) const;

  /// Each field of the schema with no resolver and each resolver with no field, as a sentence.
  std::vector<std::string> mismatches() const;

 private:
  [[noreturn]] static void fail_unbound();

  Schema schema_;
  Bindings bindings_;
  /// By `Backing`.
  std::vector<std::vector<TypeId>> concrete_types_;
  /// By `TypeId`.
  std::vector<const TypeBinding*> type_bindings_;
};

}  // namespace seamlint::engine
