#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace seamlint {

/// Kleene's three truth values, ordered so that "and" is the minimum and "or" the maximum.
enum class Truth : std::uint8_t { no, unknown, yes };

constexpr Truth truth(bool value) { return value ? Truth::yes : Truth::no; }
constexpr Truth both(Truth left, Truth right) { return left < right ? left : right; }
constexpr Truth either(Truth left, Truth right) { return left < right ? right : left; }
constexpr Truth negate(Truth value) { return static_cast<Truth>(2 - static_cast<int>(value)); }

struct Unknown {};

/// What cannot be known without running something.
inline constexpr Unknown unknown;

/// A value that is present, absent (null in a query) or unknown. As an edge, unknown means incomplete.
template <class T>
class Fact {
 public:
  Fact() = default;
  Fact(std::nullopt_t) {}
  Fact(Unknown) : is_unknown_(true) {}
  Fact(std::optional<T> value) : value_(std::move(value)) {}
  template <class From = T>
    requires std::is_convertible_v<From, T>
  Fact(From value) : value_(std::move(value)) {}

  bool has_value() const { return value_.has_value(); }
  bool is_unknown() const { return is_unknown_; }
  bool is_absent() const { return !value_ && !is_unknown_; }
  explicit operator bool() const { return has_value(); }

  const T& operator*() const { return *value_; }
  T& operator*() { return *value_; }
  const T* operator->() const { return &*value_; }
  T* operator->() { return &*value_; }
  T value_or(T fallback) const { return value_.value_or(std::move(fallback)); }

  bool operator==(const Fact&) const = default;
  auto fields() { return std::tie(value_, is_unknown_); }

 private:
  std::optional<T> value_;
  bool is_unknown_ = false;
};

/// A list that may lack items, because part of its source could not be read or is only known at run time.
template <class T>
struct Partial {
  std::vector<T> items;
  bool complete = true;

  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }
  auto fields() { return std::tie(items, complete); }
};

}  // namespace seamlint
