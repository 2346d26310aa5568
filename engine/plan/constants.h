#pragma once

#include <deque>
#include <map>
#include <span>

#include "engine/graph/graph.h"
#include "engine/language/checked.h"
#include "engine/language/literal.h"
#include "engine/language/variables.h"

namespace seamlint::engine {

/// Throws `Error` for a value that none of the queries has a variable for.
void reject_unused(const Variables& given, std::span<const CheckedQuery> queries);

/// Gives a query's literals and variables their values.
class Constants {
 public:
  /// Throws `Error` for a variable that has no value, or one that does not fit its declaration.
  Constants(const Graph& graph, const CheckedQuery& query, const Variables& given, Arena& arena);

  /// For an operand that is not a tag. Throws `Error` if the value does not fit there.
  Value value_of(const Operand& operand) const;

 private:
  struct Given {
    syntax::Literal value;
    /// The enum that the variable is declared with, if any.
    const Type* enumeration = nullptr;
  };

  syntax::Literal read(const Variable& variable, const Variables& given);
  Value fit(const syntax::Literal& literal, LiteralType wanted, std::string_view variable, Span use) const;

  const Graph& graph_;
  Arena& arena_;
  std::deque<TextSource> sources_;
  std::map<std::string_view, Given> variables_;
};

}  // namespace seamlint::engine
