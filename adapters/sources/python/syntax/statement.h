#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "adapters/sources/python/module.h"

// Python statements as plain data, which outlives the parser's tree.
namespace seamlint::python {

struct Statement;
using Block = std::vector<Statement>;

/// An expression that is usually absent, and then takes little room.
class OptionalExpression {
 public:
  OptionalExpression() = default;
  OptionalExpression(Expression expression) {
    if (expression) held_ = std::make_unique<Expression>(std::move(expression));
  }

  explicit operator bool() const { return held_ != nullptr; }
  const Expression& operator*() const {
    static const Expression absent;
    return held_ ? *held_ : absent;
  }
  const Expression* operator->() const { return &**this; }

  /// With these the codec takes it for a `std::optional`.
  using value_type = Expression;  // NOLINT(readability-identifier-naming)
  bool has_value() const { return held_ != nullptr; }

 private:
  std::unique_ptr<Expression> held_;
};

struct Parameter {
  /// In the order in which they may be written.
  enum class Kind : std::uint8_t { positional_only, either, var_positional, keyword_only, var_keyword };

  Span span;
  /// Without stars.
  std::string name;
  Kind kind = Kind::either;
  OptionalExpression annotation;
  OptionalExpression default_value;

  auto fields() { return std::tie(span, name, kind, annotation, default_value); }
};

/// `a = b = value`, `a: annotation = value`, `a += value` or `type a = value`.
struct Assignment {
  /// `=`, `type`, `+=`, or another augmented one.
  enum class Kind : std::uint8_t { plain, alias, adds, changes };

  Span span;
  std::vector<Expression> targets;
  Kind kind = Kind::plain;
  OptionalExpression annotation;
  /// Absent in a bare `a: int`.
  Expression value;
  /// Those of the value, if it is a lambda.
  std::vector<Parameter> parameters;

  auto fields() { return std::tie(span, targets, kind, annotation, value, parameters); }
};

struct FunctionDefinition {
  /// From `def` to the end of the parameters or of the return annotation.
  Span header;
  Span name;
  bool is_async = false;
  std::vector<Expression> decorators;
  std::vector<Parameter> parameters;
  OptionalExpression returns;
  /// Empty if the parse left it out.
  Block body;

  auto fields() { return std::tie(header, name, is_async, decorators, parameters, returns, body); }
};

struct ClassDefinition {
  /// From `class` to the end of the bases.
  Span header;
  Span name;
  std::vector<Expression> decorators;
  /// The bases, and keywords such as `metaclass=`.
  std::vector<Expression> arguments;
  Block body;

  auto fields() { return std::tie(header, name, decorators, arguments, body); }
};

/// One clause of a compound statement.
struct Arm {
  /// `main` is also each `elif` and `case`.
  enum class Role : std::uint8_t { main, handler, otherwise, cleanup };

  Role role = Role::main;
  /// The condition, the pattern, the exceptions caught, the context managers or what a loop runs over.
  Expression test;
  /// What `for` and `as` bind.
  std::vector<Expression> targets;
  Block body;

  auto fields() { return std::tie(role, test, targets, body); }
};

struct Compound {
  enum class Kind : std::uint8_t { branch, match, attempt, with, loop };

  Kind kind = Kind::branch;
  /// Of a `match`.
  Expression subject;
  std::vector<Arm> arms;

  auto fields() { return std::tie(kind, subject, arms); }
};

/// A statement that is a keyword and some expressions, or expressions alone.
struct Simple {
  enum class Kind : std::uint8_t { expression, returns, raises, deletes, global, other };

  Kind kind = Kind::other;
  std::vector<Expression> values;

  auto fields() { return std::tie(kind, values); }
};

/// Docstrings and `pass` are dropped.
struct Statement {
  std::variant<Simple, Import, Assignment, FunctionDefinition, ClassDefinition, Compound> form;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&form);
  }

  auto fields() { return std::tie(form); }
};

/// Calls `visit` on each expression that is assigned to in `target`, through unpacking.
template <class Visit>
void for_each_target(const Expression& target, Visit&& visit) {
  if (!target.is_sequence() && target.kind != Expression::Kind::starred) {
    visit(target);
    return;
  }
  for (const Expression& part : target.parts) for_each_target(part, visit);
}

/// Calls `visit` on each statement of one scope: inside compound statements, but not in functions or classes.
template <class Visit>
void for_each_statement(const Block& block, Visit&& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    if (const auto* compound = statement.as<Compound>()) {
      for (const Arm& arm : compound->arms) for_each_statement(arm.body, visit);
    }
  }
}

}  // namespace seamlint::python
