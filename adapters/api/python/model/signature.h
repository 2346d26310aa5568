#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/python/model/pythons.h"
#include "adapters/sources/python/syntax/statement.h"
#include "base/doubt.h"

namespace seamlint::python_api {

using python::Expression;

struct Module;

/// A type as written, and the module whose names it uses.
struct Annotation {
  const Expression* expression = nullptr;
  const Module* module = nullptr;

  explicit operator bool() const { return expression != nullptr && *expression; }
  std::string_view written() const { return *this ? expression->span.text() : std::string_view(); }
};

struct Parameter {
  using Kind = python::Parameter::Kind;

  Span span;
  std::string_view name;
  /// Also `positional_only` where the name does not matter: in an operator, and for `__name`.
  Kind kind = Kind::either;
  bool is_required = false;
  /// In canonical form; unknown if it is computed.
  Fact<std::string> default_value;
  Annotation annotation;
  /// Among those that take a positional argument, `*args` included.
  std::optional<std::uint32_t> position;

  bool is_variadic() const { return kind == Kind::var_positional || kind == Kind::var_keyword; }
  bool takes_keyword() const { return kind == Kind::either || kind == Kind::keyword_only; }
  /// Users neither name a private parameter nor pass one that they may leave out.
  bool is_private() const { return name.starts_with('_') && !is_variadic(); }
};

/// One list of parameters, without `self` or `cls`.
struct Signature {
  Span span;
  /// Sorted by kind.
  std::vector<Parameter> parameters;
  Annotation returns;
  Pythons pythons = every_python;

  /// Puts the parameters in the order of their kinds, and numbers the positional ones.
  void arrange();
  const Parameter* find(std::string_view name) const;
  const Parameter* find(Parameter::Kind kind) const;
  /// What the positional argument at `index` goes to; null if there are too many.
  const Parameter* at(std::size_t index) const;
  std::string text() const;
};

/// The shape of one call.
struct Call {
  std::size_t positional = 0;
  std::vector<std::string_view> keywords;
  /// Set in a rejected call that still binds, but whose argument for this parameter goes elsewhere.
  const Parameter* misdirected = nullptr;
};

/// The calls that bind to any of some signatures. In a query, the scalar `PythonCalls`.
struct Calls {
  std::vector<Signature> signatures;

  std::string text() const;
  /// The simplest call of `other` that does not bind here, or that binds an argument to another parameter.
  std::optional<Call> first_rejected(const Calls& other) const;
  bool accepts(const Calls& other) const { return !first_rejected(other); }
};

/// A call that passes just what is required, by position where it can.
Call least_call(const Signature& signature);

}  // namespace seamlint::python_api
