#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/source.h"

namespace seamlint::python {

/// An expression as written, without its parentheses. Nothing is ever evaluated.
struct Expression {
  enum class Kind : std::uint8_t {
    /// No expression at all: a missing annotation or default.
    absent,
    /// `text` is the identifier.
    name,
    /// `parts[0].text`
    attribute,
    /// `text` is the value, with escapes applied and neighbours joined. An f-string with fields is `other`.
    string,
    bytes,
    /// `text` is as written, with its sign.
    number,
    /// `text` is `True`, `False`, `None` or `...`.
    constant,
    list,
    tuple,
    set,
    /// Its parts are pairs and `**` items.
    dict,
    /// `parts[0]: parts[1]`
    pair,
    /// `parts[0](parts[1], ...)`
    call,
    /// The argument `text=parts[0]`.
    keyword,
    /// `*parts[0]` or `**parts[0]`; `text` holds the stars.
    starred,
    /// `parts[0][parts[1], ...]`
    subscript,
    /// `parts[0]:parts[1]`; either may be absent.
    slice,
    /// `text` is the operator (`+`, `not`, `and`, `>=`, `not in`, `:=`) of one or two operands.
    operation,
    /// `parts[0] if parts[1] else parts[2]`
    conditional,
    /// Its parts are the defaults and then the body.
    lambda,
    /// `yield` or `yield from`.
    yield,
    /// Anything else, such as a comprehension. Its parts are the expressions inside it.
    other,
  };

  Kind kind = Kind::absent;
  Span span;
  std::string text;
  std::vector<Expression> parts;

  explicit operator bool() const { return kind != Kind::absent; }
  bool is(Kind wanted, std::string_view with_text) const { return kind == wanted && text == with_text; }
  /// A list, tuple or set display.
  bool is_sequence() const { return kind == Kind::list || kind == Kind::tuple || kind == Kind::set; }
  /// A string, number or constant, or a display of nothing but literals.
  bool is_literal() const;

  /// `a.b.c` for a name with attributes; else empty.
  std::string dotted_name() const;
  /// The items of a list, tuple or set of nothing but strings.
  std::optional<std::vector<std::string>> strings() const;

  /// Of a call: the positional argument at `index`, and the value of a keyword. Null if there is none.
  const Expression* argument(std::size_t index) const;
  const Expression* keyword(std::string_view name) const;
  /// Whether a call has `*args` or `**kwargs`, which may supply any argument.
  bool has_starred() const;

  /// The same text for every spelling of the expression: quotes, spaces and number bases do not show.
  std::string canonical() const;

  auto fields() { return std::tie(kind, span, text, parts); }
};

/// Calls `visit` on `expression` and on each one inside it.
template <class Visit>
void for_each_part(const Expression& expression, Visit&& visit) {
  visit(expression);
  for (const Expression& part : expression.parts) for_each_part(part, visit);
}

}  // namespace seamlint::python
