#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"

namespace seamlint::rust {

struct Item;

/// A type, lifetime, constant or bound. One shape for all of them lets one function substitute or compare.
/// It owns nothing: its parts live in an arena.
struct Term {
  enum class Kind : std::uint8_t {
    unknown,
    /// `name`; the type `!` is `never`.
    primitive,
    /// `item`, with its arguments as parts.
    named,
    /// A type or const parameter: `name`, and in a normal form its `index` among the generics.
    parameter,
    /// As `parameter`. The name is `'static`, or `'_` if elided. With `flag` it stands for any lifetime.
    lifetime,
    /// `name` is its text; `flag` marks a literal.
    constant,
    /// Lifetime and pointee; `flag` marks `mut`.
    reference,
    pointer,
    slice,
    /// Element and length.
    array,
    tuple,
    /// The inputs, then the output. `name` is the ABI, and `flag` marks `unsafe`.
    function,
    /// `dyn`: a lifetime, then traits.
    object,
    /// `impl`: bounds and at most one `captures`. `flag` marks the future of an `async fn`.
    opaque,
    /// `<first as second>::name<rest>`.
    projection,
    /// `item`, with its arguments and then its `binding`s and `constraint`s. `flag` marks `?Sized`.
    trait,
    /// `name = part`.
    binding,
    /// `name: parts`.
    constraint,
    /// The lifetimes that an opaque type may borrow from.
    captures,
    /// What a comparison is free to choose, by `index`: a type or constant, and a lifetime.
    variable,
    region,
  };

  Kind kind = Kind::unknown;
  bool flag = false;
  std::uint16_t count = 0;
  std::uint32_t index = 0;
  std::string_view name;
  const Item* item = nullptr;
  const Term* first = nullptr;

  std::span<const Term> parts() const { return {first, count}; }
  const Term& operator[](std::size_t position) const { return first[position]; }
  const Term& last() const { return first[count - 1]; }

  bool is(Kind other) const { return kind == other; }
  bool is_unit() const { return kind == Kind::tuple && count == 0; }
  bool is_lifetime() const { return kind == Kind::lifetime || kind == Kind::region; }
  bool is_static() const { return kind == Kind::lifetime && name == "'static"; }
  /// Whether it is one of the generics of its signature.
  bool is_generic() const {
    return kind == Kind::parameter || (kind == Kind::lifetime && !flag && !is_static());
  }

  /// The parts of a `named` or `trait` term that are generic arguments.
  std::span<const Term> arguments() const {
    const auto is_argument = [](const Term& part) {
      return !part.is(Kind::binding) && !part.is(Kind::constraint);
    };
    return {first, std::partition_point(first, first + count, is_argument)};
  }
};

inline constexpr Term unit_type{.kind = Term::Kind::tuple};
inline constexpr Term static_lifetime{.kind = Term::Kind::lifetime, .name = "'static"};
inline constexpr Term elided_lifetime{.kind = Term::Kind::lifetime, .name = "'_"};
inline constexpr Term any_lifetime{.kind = Term::Kind::lifetime, .flag = true, .name = "'_"};

template <class T>
std::span<const T> keep_all(Arena& arena, std::span<const T> values) {
  if (values.empty()) return {};
  const std::span<T> kept = arena.array<T>(values.size());
  std::copy(values.begin(), values.end(), kept.begin());
  return kept;
}

template <class T>
std::span<const T> keep_all(Arena& arena, const std::vector<T>& values) {
  return keep_all(arena, std::span<const T>(values));
}

inline Term with_parts(Term term, std::span<const Term> parts, Arena& arena) {
  if (parts.size() > UINT16_MAX) return {};
  term.first = keep_all(arena, parts).data();
  term.count = static_cast<std::uint16_t>(parts.size());
  return term;
}

inline Term with_parts(const Term& term, std::initializer_list<Term> parts, Arena& arena) {
  return with_parts(term, std::span(parts.begin(), parts.size()), arena);
}

/// `term` with `change` applied to each of its parts.
template <class Change>
Term map_parts(Term term, Arena& arena, Change change) {
  if (term.count == 0) return term;
  const std::span<Term> parts = arena.array<Term>(term.count);
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = change(term[i]);
  term.first = parts.data();
  return term;
}

/// Whether `test` holds for `term` or anything inside it. It visits them in the order written.
template <class Test>
bool mentions(const Term& term, const Test& test) {
  return test(term) || std::any_of(term.first, term.first + term.count,
                                   [&](const Term& part) { return mentions(part, test); });
}

/// A normal form with `values[i]` in place of its generic `i`.
inline Term substitute(const Term& term, std::span<const Term> values, Arena& arena) {
  if (term.is_generic()) return term.index < values.size() ? values[term.index] : Term();
  return map_parts(term, arena, [&](const Term& part) { return substitute(part, values, arena); });
}

}  // namespace seamlint::rust
