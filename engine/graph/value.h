#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/doubt.h"

namespace seamlint::engine {

/// A C++ type that a query can hold as a scalar, such as a version. Beside `text()` it may have `==` with
/// `hash()`, and `<=>`; without them it compares by its text and has no order.
template <class T>
concept CustomScalar = requires(const T& value) {
  { value.text() } -> std::convertible_to<std::string_view>;
};

/// What the engine can do with any custom scalar.
struct ScalarTraits {
  std::string (*text)(const void*);
  bool (*equals)(const void*, const void*);
  std::size_t (*hash)(const void*);
  /// Null for a type with no order.
  std::partial_ordering (*compare)(const void*, const void*);
};

enum class ScalarId : std::uint32_t {};

ScalarId register_scalar(const ScalarTraits& traits);
const ScalarTraits& traits_of(ScalarId id);

template <CustomScalar T>
ScalarId scalar_id() {
  static const ScalarId id = [] {
    ScalarTraits traits{};
    traits.text = [](const void* value) { return std::string(static_cast<const T*>(value)->text()); };
    if constexpr (requires(const T& value) { value.hash(); }) {
      traits.equals = [](const void* a, const void* b) {
        return *static_cast<const T*>(a) == *static_cast<const T*>(b);
      };
      traits.hash = [](const void* value) -> std::size_t { return static_cast<const T*>(value)->hash(); };
    } else {
      traits.equals = [](const void* a, const void* b) {
        return static_cast<const T*>(a)->text() == static_cast<const T*>(b)->text();
      };
      traits.hash = [](const void* value) {
        return std::hash<std::string_view>()(static_cast<const T*>(value)->text());
      };
    }
    if constexpr (std::three_way_comparable<T>) {
      traits.compare = [](const void* a, const void* b) -> std::partial_ordering {
        return *static_cast<const T*>(a) <=> *static_cast<const T*>(b);
      };
    }
    return register_scalar(traits);
  }();
  return id;
}

/// What a property, argument or output holds. It is two words and owns nothing.
class Value {
 public:
  /// `big_integer` is for 2^63 and above, so each number has one form.
  enum class Kind : std::uint32_t {
    null,
    boolean,
    integer,
    big_integer,
    unknown,
    real,
    string,
    list,
    scalar
  };

  Value() = default;
  Value(Unknown) : kind_(Kind::unknown) {}

  /// An unknown value with the doubt's cause and known parts.
  static Value doubtful(const Doubt& doubt) { return {Kind::unknown, 1, {.pointer = doubt.details()}}; }
  static Value boolean(bool value) { return {Kind::boolean, 0, {.integer = value ? 1 : 0}}; }
  static Value integer(std::int64_t value) { return {Kind::integer, 0, {.integer = value}}; }
  static Value natural(std::uint64_t value) {
    const auto bits = static_cast<std::int64_t>(value);
    return {bits < 0 ? Kind::big_integer : Kind::integer, 0, {.integer = bits}};
  }
  static Value real(double value) { return {Kind::real, 0, {.real = value}}; }
  static Value string(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is kept beside it.
    return {Kind::string, static_cast<std::uint32_t>(text.size()), {.pointer = text.data()}};
  }
  static Value list(std::span<const Value> items) {
    return {Kind::list, static_cast<std::uint32_t>(items.size()), {.pointer = items.data()}};
  }
  template <CustomScalar T>
  static Value scalar(const T& value) {
    return {Kind::scalar, static_cast<std::uint32_t>(scalar_id<T>()), {.pointer = &value}};
  }

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::null; }
  bool is_unknown() const { return kind_ == Kind::unknown; }

  /// Null unless it is unknown and has a cause.
  const Doubt::Details* doubt() const {
    return is_unknown() ? static_cast<const Doubt::Details*>(payload_.pointer) : nullptr;
  }
  /// Empty unless it is a partly known string.
  std::span<const std::string> known_parts() const {
    return doubt() != nullptr && size_ != 0 ? doubt()->known_parts : std::span<const std::string>();
  }
  /// Of an unknown value: the unknown that is worked out from it, which has its cause and no known parts.
  Value cause() const { return {Kind::unknown, 0, payload_}; }

  bool as_boolean() const { return payload_.integer != 0; }
  std::int64_t as_integer() const { return payload_.integer; }
  double as_real() const { return payload_.real; }
  /// Null reads as an empty string, or an empty list.
  std::string_view as_string() const { return {static_cast<const char*>(payload_.pointer), size_}; }
  std::span<const Value> as_list() const { return {static_cast<const Value*>(payload_.pointer), size_}; }
  template <class T>
  const T& as_scalar() const {
    return *static_cast<const T*>(payload_.pointer);
  }

  /// Null equals null, and unknown equals unknown: doubt is the filters' business.
  bool operator==(const Value& other) const {
    if (kind_ != other.kind_ || (size_ != other.size_ && !is_unknown())) return false;
    return kind_ <= Kind::big_integer ? payload_.integer == other.payload_.integer : equals_same_kind(other);
  }
  std::partial_ordering operator<=>(const Value& other) const;
  std::size_t hash() const;

  /// For people: a string without quotes, a list joined by commas, null as nothing.
  std::string text() const;
  /// As `text`, with `…` for what is unknown.
  std::string outline() const;
  /// Unknown is `null`, and a custom scalar is its text.
  std::string json() const;

 private:
  union Payload {
    std::int64_t integer;
    double real;
    const void* pointer;
  };

  Value(Kind kind, std::uint32_t size, Payload payload) : kind_(kind), size_(size), payload_(payload) {}

  bool equals_same_kind(const Value& other) const;
  const ScalarTraits& traits() const { return traits_of(static_cast<ScalarId>(size_)); }

  Kind kind_ = Kind::null;
  /// The length of a string or list, the `ScalarId`, or whether a doubt's known parts apply.
  std::uint32_t size_ = 0;
  Payload payload_{.integer = 0};
};

}  // namespace seamlint::engine
