#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "base/source.h"

// Turns plain data into bytes and back, within one build. A struct takes part through `fields()`.
namespace seamlint {
namespace codec {

template <class T>
concept Integer = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept Record = requires(T& value) { value.fields(); };
/// A pair, tuple or array.
template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };
template <class T>
concept Variant = requires(const T& value) { value.valueless_by_exception(); };
template <class T>
concept Optional = requires(T& value) { value.has_value(); };

class Encoder {
 public:
  template <class T>
  void write(const T& value) {
    if constexpr (Integer<T>) {
      write_number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      write_number(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    } else if constexpr (std::is_same_v<T, std::string>) {
      write_text(value);
    } else if constexpr (std::is_same_v<T, Span>) {
      write_span(value);
    } else if constexpr (Record<T>) {
      // One `fields()` serves both directions, so it cannot be const.
      write(const_cast<T&>(value).fields());
    } else if constexpr (Tuple<T>) {
      std::apply([this](const auto&... parts) { (this->write(parts), ...); }, value);
    } else if constexpr (Variant<T>) {
      write_number(value.index());
      std::visit([this](const auto& held) { this->write(held); }, value);
    } else if constexpr (Optional<T>) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (!std::is_empty_v<T>) {
      write_number(value.size());
      for (const auto& item : value) write(item);
    }
  }

  std::string take() { return std::move(bytes_); }

 private:
  void write_number(std::uint64_t number);
  void write_text(std::string_view text);
  void write_span(Span span);

  std::string bytes_;
};

/// Once it meets bad bytes it reads only zeros, so every loop ends.
class Decoder {
 public:
  Decoder(std::string_view bytes, const Source* source) : rest_(bytes), source_(source) {}

  template <class T>
  void read(T& value) {
    if constexpr (Integer<T>) {
      value = static_cast<T>(read_number());
    } else if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(std::bit_cast<double>(read_number()));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = read_text();
    } else if constexpr (std::is_same_v<T, Span>) {
      value = read_span();
    } else if constexpr (Record<T>) {
      auto fields = value.fields();
      read(fields);
    } else if constexpr (Tuple<T>) {
      std::apply([this](auto&... parts) { (this->read(parts), ...); }, value);
    } else if constexpr (Variant<T>) {
      read_alternative<0>(value, read_number());
    } else if constexpr (Optional<T>) {
      value = read_number() != 0 ? T(next<typename T::value_type>()) : T();
    } else if constexpr (!std::is_empty_v<T>) {
      read_items(value);
    }
  }

  bool has_read_all() const { return is_sound_ && rest_.empty(); }

 private:
  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  template <std::size_t Index, class T>
  void read_alternative(T& value, std::uint64_t index) {
    if constexpr (Index == std::variant_size_v<T>) {
      fail();
    } else if (index == Index) {
      read(value.template emplace<Index>());
    } else {
      read_alternative<Index + 1>(value, index);
    }
  }

  template <class T>
  void read_items(T& items) {
    items.clear();
    std::size_t count = read_size();
    if constexpr (requires { items.reserve(count); }) items.reserve(count);
    for (; count > 0 && is_sound_; --count) {
      if constexpr (requires { typename T::mapped_type; }) {
        items.insert(items.end(), next<std::pair<typename T::key_type, typename T::mapped_type>>());
      } else if constexpr (requires { read(items.emplace_back()); }) {
        read(items.emplace_back());
      } else {
        items.insert(items.end(), next<typename T::value_type>());
      }
    }
  }

  std::uint64_t read_number();
  /// A count of things that take at least a byte each.
  std::size_t read_size();
  std::string_view read_text();
  Span read_span();
  void fail();

  std::string_view rest_;
  const Source* source_;
  bool is_sound_ = true;
};

}  // namespace codec

template <class T>
std::string encode(const T& value) {
  codec::Encoder encoder;
  encoder.write(value);
  return encoder.take();
}

/// All spans then point into `source`. Nothing for bytes that `encode` did not make of a `T`.
template <class T>
std::optional<T> decode(std::string_view bytes, const Source* source = nullptr) {
  codec::Decoder decoder(bytes, source);
  T value{};
  decoder.read(value);
  if (!decoder.has_read_all()) return std::nullopt;
  return value;
}

}  // namespace seamlint
