#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "engine/schema/type_ref.h"

// GraphQL as written, before any name is looked up. Views point into the source.
namespace seamlint::engine::syntax {

struct Name {
  std::string_view text;
  Span span;
};

struct Literal {
  enum class Kind { null, boolean, integer, real, string, enumerator, variable, list, object };

  Kind kind = Kind::null;
  Span span;
  /// A string's content, a variable's name, or the token.
  std::string text;
  /// A list's items, or an object's values.
  std::vector<Literal> items;
  /// An object's names, in step with `items`.
  std::vector<Name> keys;
};

struct Argument {
  Name name;
  Literal value;
};

struct Directive {
  Name name;
  std::vector<Argument> arguments;
};

struct Selection {
  enum class Kind { field, inline_fragment, spread };

  Kind kind = Kind::field;
  /// The field, the type after `on` (which may be empty), or the fragment.
  Name name;
  std::string_view alias;
  std::vector<Argument> arguments;
  std::vector<Directive> directives;
  std::vector<Selection> selections;
};

/// A query's variable, or a field's parameter.
struct Parameter {
  std::string description;
  Name name;
  TypeRef type;
  std::optional<Literal> default_value;
};

struct Operation {
  std::string description;
  Span span;
  std::vector<Parameter> variables;
  std::vector<Directive> directives;
  std::vector<Selection> selections;
};

struct Fragment {
  Name name;
  Name type;
  std::vector<Directive> directives;
  std::vector<Selection> selections;
  /// From the keyword to the last brace.
  Span span;
};

struct QueryDocument {
  std::vector<Operation> operations;
  std::vector<Fragment> fragments;
};

}  // namespace seamlint::engine::syntax
