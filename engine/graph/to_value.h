#pragma once

#include <iterator>
#include <optional>
#include <type_traits>

#include "engine/graph/value.h"

namespace seamlint::engine {

template <class T>
concept Doubtful = requires(const T& value) { value.is_unknown(); };

/// A pointer, `unique_ptr`, `optional` or `Fact`.
template <class T>
concept Nullable = requires(const T& value) {
  static_cast<bool>(value);
  *value;
};

template <class T>
concept Sequence = requires(const T& value) { std::begin(value) != std::end(value); };

/// Of a `Fact` or a `Partial`. Other types that can be unknown or incomplete give no cause.
template <class T>
const Doubt& doubt_of(const T& value) {
  if constexpr (requires { value.doubt().details(); }) {
    return value.doubt();
  } else if constexpr (requires { value.doubt.details(); }) {
    return value.doubt;
  } else {
    static const Doubt none;
    return none;
  }
}

/// Turns what a resolver returns into a `Value`. What the resolver owns (a computed string, a list) moves to
/// `scratch`; what it returns by reference or as a view is used in place.
template <class From>
Value to_value(From&& from, Arena& scratch) {
  using T = std::remove_cvref_t<From>;
  constexpr bool is_temporary = !std::is_lvalue_reference_v<From>;
  if constexpr (std::is_same_v<T, Value>) {
    return from;
  } else if constexpr (std::is_same_v<T, bool>) {
    return Value::boolean(from);
  } else if constexpr (std::is_same_v<T, Truth>) {
    return from == Truth::unknown ? Value(unknown) : Value::boolean(from == Truth::yes);
  } else if constexpr (std::is_enum_v<T>) {
    return Value::string(name_of(from));
  } else if constexpr (std::is_floating_point_v<T>) {
    return Value::real(from);
  } else if constexpr (std::is_unsigned_v<T>) {
    return Value::natural(from);
  } else if constexpr (std::is_integral_v<T>) {
    return Value::integer(from);
  } else if constexpr (std::is_same_v<T, std::string> && is_temporary) {
    return Value::string(scratch.copy(from));
  } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    return Value::string(from);
  } else if constexpr (is_temporary && !std::is_pointer_v<T>) {
    return to_value(scratch.keep<T>(std::forward<From>(from)), scratch);
  } else if constexpr (CustomScalar<T>) {
    return Value::scalar(from);
  } else if constexpr (Nullable<T>) {
    if constexpr (Doubtful<T>) {
      if (from.is_unknown()) {
        const Value doubtful = Value::doubtful(doubt_of(from));
        return std::is_convertible_v<decltype(*from), std::string_view> ? doubtful : doubtful.cause();
      }
    }
    return from ? to_value(*from, scratch) : Value();
  } else {
    static_assert(Sequence<T>, "a property must be a number, string, enum, custom scalar or list of them");
    if constexpr (requires { from.complete; }) {
      if (!from.complete) return Value::doubtful(doubt_of(from)).cause();
    }
    const auto items = scratch.array<Value>(std::distance(std::begin(from), std::end(from)));
    auto slot = items.begin();
    for (const auto& item : from) {
      *slot = to_value(item, scratch);
      // A filter sees a list as a whole, so one unknown item makes all of it unknown.
      if (slot->is_unknown()) return slot->cause();
      ++slot;
    }
    return Value::list(items);
  }
}

}  // namespace seamlint::engine
