#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/source.h"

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

/// Whether `text` has these parts in this order, with anything between each two. No parts fit any text.
bool parts_fit(std::span<const std::string> known_parts, std::string_view text);

/// Why something is unknown, and what is known of it all the same. It is cheap to copy.
class Doubt {
 public:
  struct Details {
    /// A sentence such as "the argument `TAG` has no default".
    std::string cause;
    Span place;
    std::vector<std::string> known_parts;
  };

  /// With no cause, a query names the field that is unknown.
  Doubt() = default;
  Doubt(Unknown) {}
  /// `known_parts` is for a string that is not null: `{"dist/", "/app"}` stands for `dist/${os}/app`, and
  /// `{"", ".txt"}` or `{"v", ""}` leave an end open.
  Doubt(std::string cause, Span place, std::vector<std::string> known_parts = {});

  /// Null without a cause.
  const Details* details() const { return details_.get(); }
  bool may_be(std::string_view text) const { return !details_ || parts_fit(details_->known_parts, text); }
  /// Without the known parts, for a value that is worked out from this one.
  Doubt cause() const;

 private:
  std::shared_ptr<const Details> details_;
};

/// A value that is present, absent (null in a query) or unknown. As an edge, unknown means incomplete.
template <class T>
class Fact {
 public:
  Fact() = default;
  Fact(std::nullopt_t) {}
  Fact(Unknown) : is_unknown_(true) {}
  Fact(Doubt doubt) : is_unknown_(true), doubt_(std::move(doubt)) {}
  Fact(std::optional<T> value) : value_(std::move(value)) {}
  template <class From = T>
    requires std::is_convertible_v<From, T>
  Fact(From value) : value_(std::move(value)) {}

  bool has_value() const { return value_.has_value(); }
  bool is_unknown() const { return is_unknown_; }
  bool is_absent() const { return !value_ && !is_unknown_; }
  explicit operator bool() const { return has_value(); }
  const Doubt& doubt() const { return doubt_; }
  Doubt cause() const { return doubt_.cause(); }

  const T& operator*() const { return *value_; }
  T& operator*() { return *value_; }
  const T* operator->() const { return &*value_; }
  T* operator->() { return &*value_; }
  T value_or(T fallback) const { return value_.value_or(std::move(fallback)); }

  bool operator==(const Fact& other) const {
    return value_ == other.value_ && is_unknown_ == other.is_unknown_;
  }
  /// A cache keeps no doubt's details, as they point into a file.
  auto fields() { return std::tie(value_, is_unknown_); }

 private:
  std::optional<T> value_;
  bool is_unknown_ = false;
  Doubt doubt_;
};

/// A list that may lack items, because part of its source could not be read or is only known at run time.
template <class T>
struct Partial {
  std::vector<T> items;
  bool complete = true;
  Doubt doubt;

  /// The first cause is kept.
  void mark_incomplete(const Doubt& why) {
    complete = false;
    if (doubt.details() == nullptr) doubt = why;
  }

  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }
  auto fields() { return std::tie(items, complete); }
};

}  // namespace seamlint
