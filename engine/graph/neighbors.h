#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "engine/graph/to_value.h"

namespace seamlint::engine {

/// Names the C++ type behind a vertex.
enum class Backing : std::uint32_t {};

Backing next_backing();

template <class T>
inline const Backing backing_of = next_backing();

/// The arguments of an edge, with defaults filled in.
class Arguments {
 public:
  struct Entry {
    std::string_view name;
    Value value;
  };

  explicit Arguments(std::span<const Entry> entries) : entries_(entries) {}

  /// The value of a parameter that the schema declares: null or of its type, never unknown.
  Value operator[](std::string_view name) const;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::span<const Entry> entries_;
};

/// Receives an edge's neighbours, one at a time. The rest of the query runs inside `add`, so hold no lock.
class Neighbors {
 public:
  /// Adds a vertex, or each vertex in a pointer, `optional`, `Fact`, `Partial` or container. Its address is
  /// its identity, so it must outlive the run; a temporary is kept for that long.
  /// Returns false once the query needs no more, and then ignores further calls.
  template <class From>
  bool add(From&& from) {
    using T = std::remove_cvref_t<From>;
    if constexpr (!std::is_lvalue_reference_v<From> && holds_vertices<T>()) {
      return add(keeper().keep<T>(std::forward<From>(from)));
    } else if constexpr (Nullable<T>) {
      if constexpr (Doubtful<T>) {
        if (from.is_unknown()) mark_incomplete(doubt_of(from));
      }
      return from ? add(*from) : is_wanted_;
    } else if constexpr (Sequence<T>) {
      if constexpr (requires { from.complete; }) {
        if (!from.complete) mark_incomplete(doubt_of(from));
      }
      for (const auto& item : from) {
        if (!add(item)) return false;
      }
      return is_wanted_;
    } else {
      return is_wanted_ = is_wanted_ && visit(&from, backing_of<T>);
    }
  }

  /// Says that there may be neighbours beyond those added.
  void mark_incomplete() { is_complete_ = false; }
  void mark_incomplete(const Doubt& doubt) {
    is_complete_ = false;
    note_doubt(doubt);
  }

  /// The value that `property` must equal for a neighbour to be of use, if the query fixes one. An adapter
  /// may then add just those neighbours.
  virtual std::optional<Value> known(std::string_view property) = 0;

  /// Whether the query reads this property or edge of the neighbours, so that an adapter can work ahead.
  virtual bool needs(std::string_view field) const = 0;

  /// Storage that lasts as long as the run.
  virtual Arena& keeper() = 0;

 protected:
  ~Neighbors() = default;

  virtual bool visit(const void* object, Backing backing) = 0;
  virtual void note_doubt(const Doubt& /*doubt*/) {}

  bool is_wanted_ = true;
  bool is_complete_ = true;

 private:
  /// False for what only points at vertices.
  template <class T>
  static constexpr bool holds_vertices() {
    if constexpr (std::is_pointer_v<T> || requires { T::extent; }) {
      return false;
    } else if constexpr (Nullable<T>) {
      return requires { typename T::element_type; } ||
             holds_vertices<std::remove_cvref_t<decltype(*std::declval<T&>())>>();
    } else if constexpr (Sequence<T>) {
      return holds_vertices<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>();
    } else {
      return true;
    }
  }
};

}  // namespace seamlint::engine
