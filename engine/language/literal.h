#pragma once

#include <optional>

#include "engine/graph/value.h"
#include "engine/schema/schema.h"

namespace seamlint::engine {

class Graph;

/// What a literal must be.
struct LiteralType {
  TypeRef type;
  /// Set if the strings must be of this enum.
  const Type* enumeration = nullptr;
  bool takes_int_for_float = false;
};

/// The value of `literal`, kept in `arena`; nothing if it does not fit. A string spells a custom scalar, or
/// without a graph stays a string.
std::optional<Value> fit_literal(const syntax::Literal& literal, LiteralType wanted, const Graph* graph,
                                 Arena& arena);

/// The type that a literal has by itself. Null, a word and an empty list have none.
std::optional<TypeRef> evident_type(const syntax::Literal& literal);

/// The word or string in `literal` that is no value of the enum; null if there is none.
const syntax::Literal* find_stray_value(const syntax::Literal& literal, const Type& enumeration);

/// The value that `stray` may be a slip for, or else all of them.
std::string help_for_stray_value(const syntax::Literal& stray, const Type& enumeration);

}  // namespace seamlint::engine
