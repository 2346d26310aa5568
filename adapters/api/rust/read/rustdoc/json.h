#pragma once

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace seamlint::rust {

/// A JSON value whose look-ups never fail: what is absent, or of another shape, reads as null. That lets one
/// reader serve several versions of the format.
class Json {
 public:
  Json() = default;
  explicit Json(simdjson::dom::element element) : element_(element) {}

  explicit operator bool() const { return element_ && !element_->is_null(); }

  Json operator[](std::string_view key) const {
    simdjson::dom::element found;
    return element_ && element_->at_key(key).get(found) == simdjson::SUCCESS ? Json(found) : Json();
  }

  Json at(std::size_t position) const {
    simdjson::dom::element found;
    return element_ && element_->at(position).get(found) == simdjson::SUCCESS ? Json(found) : Json();
  }

  std::string_view text() const { return as<std::string_view>().value_or(""); }
  std::optional<std::uint64_t> number() const { return as<std::uint64_t>(); }
  bool is_true() const { return as<bool>().value_or(false); }

  /// The name and payload of a Rust enum's value: `"name"` or `{"name": payload}`.
  std::pair<std::string_view, Json> variant() const {
    const auto object = as<simdjson::dom::object>();
    if (!object || object->size() == 0) return {text(), Json()};
    return {object->begin().key(), Json(object->begin().value())};
  }

  template <class Visit>
  void each(Visit visit) const {
    if (const auto array = as<simdjson::dom::array>()) {
      for (const simdjson::dom::element item : *array) visit(Json(item));
    }
  }

 private:
  template <class T>
  std::optional<T> as() const {
    T value{};
    if (!element_ || element_->get(value) != simdjson::SUCCESS) return std::nullopt;
    return value;
  }

  std::optional<simdjson::dom::element> element_;
};

}  // namespace seamlint::rust
