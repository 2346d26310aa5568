#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/language/syntax.h"

namespace seamlint::engine {

/// A position in `Schema::types`.
using TypeId = std::uint32_t;

struct Field {
  std::string_view name;
  Span span;
  /// The string as written, since few runs need its content.
  Span description_token;
  TypeRef type;
  std::vector<syntax::Parameter> parameters;
  bool is_edge = false;

  std::string description() const;
};

/// An enum is a closed set of strings, each with a word that a query can write without quotes.
struct EnumValue {
  syntax::Name word;
  /// What an adapter gives and an output shows: the word in lower case, unless `@text` says otherwise.
  std::string text;
  Span description_token;
};

struct Type {
  enum class Kind { object, interface, scalar, enumeration };

  Kind kind = Kind::object;
  TypeId id = 0;
  std::string_view name;
  Span span;
  Span description_token;
  std::vector<syntax::Name> interfaces;
  std::vector<Field> fields;
  std::vector<EnumValue> values;
  /// The object types that are, or implement, this one.
  std::vector<TypeId> object_types;

  std::string description() const;
  const Field* find_field(std::string_view field) const;
  std::vector<std::string_view> field_names() const;
  /// Whether this is `other` or implements it.
  bool is_a(const Type& other) const;
};

/// The checked types of a graph. The sources must outlive it.
class Schema {
 public:
  enum class Inheritance {
    /// As GraphQL has it: a type repeats the fields and interfaces of its interfaces.
    spelled_out,
    /// What a type leaves out is copied from its interfaces.
    implied,
  };

  /// Reads a schema in parts, joined by `extend type`. Throws `Error` at the first mistake.
  Schema(std::span<const Source* const> parts, Inheritance inheritance);

  /// Without the built-in scalars.
  std::span<const Type> types() const { return types_; }
  const Type* find(std::string_view name) const;
  /// Throws `Error` at the name if there is no such type.
  const Type& require(const syntax::Name& name) const;
  /// The type whose edges are the entry points.
  const Type& root() const { return types_[root_]; }
  /// The type that an edge leads to.
  const Type& target(const Field& edge) const { return *find(edge.type.name); }

  /// An enum counts as one.
  bool is_scalar(std::string_view name) const;
  /// Null unless the type is an enum, or a list of one.
  const Type* find_enum(TypeRef type) const;
  /// With `String` in place of an enum, which is what its values are.
  TypeRef value_type(TypeRef type) const;
  std::vector<std::string_view> type_names() const;

 private:
  void declare(Type& type);
  void extend(const Type& extension);

  std::vector<Type> types_;
  std::unordered_map<std::string_view, TypeId> ids_;
  TypeId root_ = 0;
};

}  // namespace seamlint::engine
