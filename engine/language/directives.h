#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "engine/language/checked.h"

namespace seamlint::engine {

/// The arguments of a directive or edge: each one known to it, and given once.
class NamedArguments {
 public:
  NamedArguments(const syntax::Name& owner, std::span<const syntax::Argument> arguments,
                 std::span<const std::string_view> known);
  NamedArguments(const syntax::Directive& directive, std::initializer_list<std::string_view> known)
      : NamedArguments(directive.name, directive.arguments, known) {}

  /// Null if it is not given.
  const syntax::Literal* find(std::string_view name) const;
  const syntax::Literal* find(std::string_view name, syntax::Literal::Kind kind) const;
  const syntax::Literal& require(std::string_view name, syntax::Literal::Kind kind) const;
  /// Empty if it is not given.
  std::string_view text(std::string_view name) const;

 private:
  /// Where the directive or edge is named.
  Span owner_;
  std::span<const syntax::Argument> arguments_;
};

/// Null if the operation has none of that name.
const syntax::Directive* find_directive(const syntax::Operation& operation, std::string_view name);

/// A value of `@where` or `@with`: `"%tag"`, `"$variable"`, `$name` or a literal.
Operand read_short_operand(const syntax::Literal& value);

/// A filter as written, before its types are checked.
struct FilterDirective {
  syntax::Name op;
  Operand operand;
  std::string_view any;
  /// For `@true` and `@false`.
  bool needs_boolean = false;
  /// The text of an `@unless`.
  const syntax::Literal* because = nullptr;
};

/// The filters, tags and outputs on a property or count. A name is empty if none is given.
struct ValueDirectives {
  std::vector<FilterDirective> filters;
  std::vector<syntax::Name> tags;
  std::vector<syntax::Name> outputs;
};

struct EdgeDirectives {
  bool is_optional = false;
  /// 0 without `@recurse`.
  std::uint64_t depth = 0;
  bool is_fold = false;
  /// For `@none` and `@some`, which also add a filter to `count`.
  std::optional<syntax::Name> quantifier;
  ValueDirectives count;
  std::vector<const syntax::Directive*> places;
};

/// Those of an edge with just `@none` or `@some`.
EdgeDirectives quantified(const syntax::Name& quantifier, std::string_view any = {});

/// These check each directive's arguments, place and order.
ValueDirectives read_property_directives(const syntax::Selection& property);
EdgeDirectives read_edge_directives(const syntax::Selection& edge);

}  // namespace seamlint::engine
