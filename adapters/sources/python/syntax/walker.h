#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/sources/python/syntax/statement.h"

namespace seamlint::python {

/// A name that a statement binds in its own scope.
struct BoundName {
  std::string_view name;
  Span span;
  Binding::Kind kind = Binding::Kind::other;
  /// Of a plain assignment; else null.
  const Expression* value = nullptr;
  /// The dotted name that an import binds, with any leading dots; else empty.
  std::string_view imported;
};

/// Leaves out star imports, `:=`, and the statements in a compound one's arms.
void for_each_bound_name(const Statement& statement, const std::function<void(const BoundName&)>& visit);

/// Visits every statement and expression of a file in source order, outer ones first, and knows at each what
/// the names in scope were imported as.
class Walker {
 public:
  void walk(const Block& module);

 protected:
  ~Walker() = default;

  virtual void visit(const Statement& statement, Context context) = 0;
  virtual void visit(const Expression& expression, Context context) = 0;
  /// These two surround the walk of a function's body.
  virtual void enter(const FunctionDefinition& /*function*/, Context /*context*/) {}
  virtual void leave() {}

  /// The expression's dotted name with imports applied; empty if it has none.
  std::string qualified(const Expression& expression) const;

 private:
  void walk_scope(const Block& body, const std::vector<Parameter>& parameters, Context context);
  void walk_statement(const Statement& statement, Context context);
  void walk_function(const FunctionDefinition& function, Context context);
  void walk_compound(const Compound& compound, Context context);
  void walk_expression(const Expression& expression, Context context);
  void walk_all(const std::vector<Expression>& expressions, Context context);

  /// From each name of a scope to what it was imported as, or to nothing.
  std::vector<std::unordered_map<std::string_view, std::string_view>> scopes_;
};

}  // namespace seamlint::python
