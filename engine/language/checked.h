#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/compute/expression.h"
#include "engine/graph/bindings.h"
#include "engine/schema/schema.h"

// A query with its fragments expanded and every name looked up. It points into the syntax and the schema.
namespace seamlint::engine {

/// Scopes are numbered in text order. Scope 0 holds the root, and the entry point opens scope 1.
using ScopeId = std::uint32_t;
using TagId = std::uint32_t;

struct Computation;

/// What a filter, tag or output reads.
struct Subject {
  enum class Kind { property, type_name, identity, count, place, computed };

  Kind kind = Kind::property;
  /// For a count, the fold's scope.
  ScopeId scope = 0;
  std::string_view name;
  /// `String` for an enum.
  TypeRef type;
  const Type* enumeration = nullptr;
  const Computation* computation = nullptr;
};

enum class Comparison : std::uint8_t {
  is_null,
  equal,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  one_of,
  contains,
  has_prefix,
  has_suffix,
  has_substring,
  regex,
  subset_of,
  superset_of,
  intersects,
  under,
  encloses,
  custom,
};

struct Operator {
  Comparison comparison = Comparison::equal;
  bool is_negated = false;
  const OperatorBinding* custom = nullptr;
};

struct Operand {
  enum class Kind { none, literal, variable, tag };

  Kind kind = Kind::none;
  /// The type that it must have where it is used.
  TypeRef type;
  /// Set if only this enum's values can match.
  const Type* enumeration = nullptr;
  const syntax::Literal* literal = nullptr;
  /// Of a variable or tag.
  std::string_view name;
  TagId tag = 0;
  Span span;
  /// Whether it is written in `@where`, which is free of Trustfall's rules: `$name` may be a tag, an `Int`
  /// may stand for a `Float`, and the filter waits for a tag from an edge above it.
  bool is_short = false;
};

/// A `compute` field.
struct Computation {
  /// A property of its scope, or else a tag, a variable or a fragment's argument.
  struct Input {
    std::string_view property;
    Operand operand;
  };

  Expression expression;
  std::vector<Input> inputs;
};

struct Filter {
  Subject subject;
  /// As `@filter` spells it.
  std::string_view operator_name;
  /// Of the operator.
  Span span;
  Operator op;
  Operand operand;
  /// Filters of one scope with the same label are alternatives.
  std::string_view any;
  /// Set for the count of an `@unless`, which is unknown where that of a `@none` is false.
  const syntax::Literal* because = nullptr;
};

struct EdgeArgument {
  std::string_view name;
  /// Of the kind `none` for an implied null.
  Operand operand;
};

struct Scope {
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  ScopeId parent = 0;
  /// One past the last scope below this one.
  ScopeId end = 0;
  /// The innermost fold that it lies in, which may be itself; 0 for none.
  ScopeId fold = 0;
  syntax::Name edge;
  bool is_self = false;
  std::vector<EdgeArgument> arguments;
  /// The type whose edge is followed. A recursion does not go on from a vertex of another.
  const Type* owner = nullptr;
  const Type* target = nullptr;
  /// A vertex must be of all these.
  std::vector<const Type*> coercions;

  /// Whether the edge has one neighbour at most, so that an incomplete one has an unknown neighbour.
  bool is_single = false;
  bool is_optional = false;
  bool is_fold = false;
  /// 0 without `@recurse`.
  std::uint64_t depth = 0;

  std::vector<Filter> filters;
  /// `@none` and `@some` are among these.
  std::vector<Filter> count_filters;
};

struct Tag {
  std::string_view name;
  Subject subject;
};

struct Output {
  /// Empty for a place.
  std::string name;
  Subject subject;
  TypeRef type;
  Span span;
  /// For the place of a `@related`, its label.
  const syntax::Literal* label = nullptr;
  /// For the place of a `@fix`.
  const syntax::Directive* fix = nullptr;
};

struct Variable {
  std::string_view name;
  Span span;
  /// Null if it is only used.
  const syntax::Parameter* declaration = nullptr;
};

struct CheckedQuery {
  std::vector<Scope> scopes;
  std::vector<Tag> tags;
  std::vector<Output> outputs;
  std::vector<Variable> variables;
  std::vector<const syntax::Fragment*> used_fragments;
  std::vector<std::unique_ptr<Computation>> computations;

  /// The scopes of the tags that a subject is computed from.
  std::vector<ScopeId> tag_scopes_of(const Subject& subject) const {
    std::vector<ScopeId> found;
    if (subject.computation == nullptr) return found;
    for (const auto& [property, operand] : subject.computation->inputs) {
      if (operand.kind == Operand::Kind::tag) found.push_back(tags[operand.tag].subject.scope);
    }
    return found;
  }

  /// The scope that a subject belongs to: for a count, the one that holds the fold.
  ScopeId home_of(const Subject& subject) const {
    return subject.kind == Subject::Kind::count ? scopes[subject.scope].parent : subject.scope;
  }

  /// Whether `inner` is `outer` or lies below it.
  bool encloses(ScopeId outer, ScopeId inner) const { return outer <= inner && inner < scopes[outer].end; }

  /// The folds that a scope lies in, innermost first.
  std::vector<ScopeId> folds_around(ScopeId scope) const {
    std::vector<ScopeId> folds;
    for (ScopeId fold = scopes[scope].fold; fold != 0; fold = scopes[scopes[fold].parent].fold) {
      folds.push_back(fold);
    }
    return folds;
  }
};

}  // namespace seamlint::engine
