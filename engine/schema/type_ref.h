#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace seamlint::engine {

/// A type as written: a name inside any number of lists, each level with or without `!`.
struct TypeRef {
  std::string_view name;
  unsigned depth = 0;
  /// Bit 0 is the `!` on the name, and bit `depth` the outermost one.
  std::uint64_t required_bits = 0;

  bool operator==(const TypeRef&) const = default;

  bool is_list() const { return depth > 0; }
  bool is(std::string_view scalar) const { return depth == 0 && name == scalar; }
  bool is_required() const { return (required_bits & outer_bit()) != 0; }
  /// Equal apart from `!`.
  bool has_shape_of(const TypeRef& other) const { return name == other.name && depth == other.depth; }

  TypeRef required() const { return {name, depth, required_bits | outer_bit()}; }
  TypeRef nullable() const { return {name, depth, required_bits & ~outer_bit()}; }
  TypeRef item() const { return {name, depth - 1, required_bits & ~outer_bit()}; }
  TypeRef list() const { return {name, depth + 1, required_bits}; }

  std::string text() const {
    const std::string inner = is_list() ? "[" + item().text() + "]" : std::string(name);
    return is_required() ? inner + "!" : inner;
  }

 private:
  std::uint64_t outer_bit() const { return std::uint64_t{1} << depth; }
};

}  // namespace seamlint::engine
