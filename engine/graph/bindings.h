#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "engine/graph/neighbors.h"

// The adapter interface: it ties the schema's names to C++ types, members and functions.
//
//   bindings.type<Stage>("DockerStage")
//       .located(&Stage::span)
//       .property("name", &Stage::name)
//       .property("is_last", [](const Stage& stage) { return stage.next == nullptr; })
//       .edge("instruction", &Stage::instructions)
//       .edge("variable", [](const Stage& stage, const Arguments& arguments, Neighbors& out) { ... });
//
// Resolvers run on several threads at once.
namespace seamlint::engine {

/// A member pointer, or a lambda that captures at most two words.
class Closure {
 public:
  Closure() = default;

  template <class F>
  explicit Closure(F function) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): F may be a pointer.
    static_assert(std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(bytes_), "capture by pointer");
    new (bytes_.data()) F(function);
  }

  template <class F>
  const F& as() const {
    return *std::launder(reinterpret_cast<const F*>(bytes_.data()));
  }

 private:
  alignas(void*) std::array<std::byte, 2 * sizeof(void*)> bytes_{};
};

template <class Signature>
struct Resolver;

/// A function of a vertex's object.
template <class Result, class... Rest>
struct Resolver<Result(Rest...)> {
  Result (*call)(const Closure&, const void*, Rest...) = nullptr;
  Closure closure;

  explicit operator bool() const { return call != nullptr; }
  Result operator()(const void* object, Rest... rest) const { return call(closure, object, rest...); }
};

using PropertyResolver = Resolver<Value(Arena&)>;
using EdgeResolver = Resolver<void(const Arguments&, Neighbors&)>;

struct FieldBinding {
  std::string_view name;
  PropertyResolver property;
  EdgeResolver edge;
  void (*check_arguments)(const Arguments&) = nullptr;
  /// Set if it serves just one of the types that share a C++ type.
  std::string_view only_on;
};

/// All that is bound to one C++ type. Names must outlive the graph.
struct TypeBinding {
  std::vector<std::string_view> type_names;
  /// Picks from `type_names`, where there are several.
  Resolver<std::size_t()> type_index;
  Resolver<Span()> span;
  std::vector<FieldBinding> fields;

  /// Binds the fields of the interface `Located` to `span`.
  void bind_location();
};

struct ScalarBinding {
  std::string_view name;
  ScalarId id;
  /// Null if the text is no such value. The function is empty for a scalar that queries cannot spell.
  std::function<Value(std::string_view, Arena&)> parse;
};

struct OperatorBinding {
  std::string_view name;
  /// Nothing stands for `String`.
  std::optional<ScalarId> left;
  std::optional<ScalarId> right;
  std::function<Truth(const Value&, const Value&)> holds;
};

template <class T>
class TypeBinder {
 public:
  explicit TypeBinder(TypeBinding& binding) : binding_(binding) {}

  /// `get` gives a bool, `Truth`, number, string, enum with a `name_of`, custom scalar or `Value`; or a
  /// container, pointer, `optional` or `Fact` of those.
  template <class Get>
  TypeBinder& property(std::string_view name, Get get) {
    const auto call = [](const Closure& closure, const void* object, Arena& scratch) {
      return to_value(std::invoke(closure.as<Get>(), cast(object)), scratch);
    };
    binding_.fields.push_back({.name = name, .property = {call, Closure(get)}});
    return *this;
  }

  /// `get` takes the object, and the `Arguments` if it wants them, and gives what `Neighbors::add` takes.
  /// To stream, it takes the object, the `Arguments` and the `Neighbors`.
  template <class Get>
  TypeBinder& edge(std::string_view name, Get get) {
    const auto call = [](const Closure& closure, const void* object, const Arguments& arguments,
                         Neighbors& out) {
      if constexpr (std::is_invocable_v<Get, const T&>) {
        out.add(std::invoke(closure.as<Get>(), cast(object)));
      } else if constexpr (std::is_invocable_v<Get, const T&, const Arguments&>) {
        out.add(std::invoke(closure.as<Get>(), cast(object), arguments));
      } else {
        std::invoke(closure.as<Get>(), cast(object), arguments, out);
      }
    };
    binding_.fields.push_back({.name = name, .edge = {call, Closure(get)}});
    return *this;
  }

  /// Lets the edge that was bound last refuse its arguments, by throwing `Error`, when a query is loaded.
  TypeBinder& checking(void (*check)(const Arguments&)) {
    binding_.fields.back().check_arguments = check;
    return *this;
  }

  /// `get` gives the `Span` at which a finding about the object points.
  template <class Get>
  TypeBinder& placed(Get get) {
    const auto call = [](const Closure& closure, const void* object) -> Span {
      return std::invoke(closure.as<Get>(), cast(object));
    };
    binding_.span = {call, Closure(get)};
    return *this;
  }

  /// `get` gives the `Span` where the object is written. This binds all of `Located`.
  template <class Get>
  TypeBinder& located(Get get) {
    placed(get);
    binding_.bind_location();
    return *this;
  }

 private:
  static const T& cast(const void* object) { return *static_cast<const T*>(object); }

  TypeBinding& binding_;
};

class Bindings {
 public:
  /// Makes `T` the C++ type behind an object type of the schema.
  template <class T>
  TypeBinder<T> type(std::string_view name) {
    binding_for(backing_of<T>).type_names = {name};
    return extend<T>();
  }

  /// Makes `T` the C++ type behind several object types. `index` gives a position in `names`, as a number or
  /// an enum. Each of the types takes the fields that the schema gives it.
  template <class T, class Index>
  TypeBinder<T> types(std::vector<std::string_view> names, Index index) {
    const auto call = [](const Closure& closure, const void* object) {
      return static_cast<std::size_t>(std::invoke(closure.as<Index>(), *static_cast<const T*>(object)));
    };
    TypeBinding& binding = binding_for(backing_of<T>);
    binding.type_names = std::move(names);
    binding.type_index = {call, Closure(index)};
    return extend<T>();
  }

  /// Adds fields to a type that is bound elsewhere, as `extend type` does in the schema.
  template <class T>
  TypeBinder<T> extend() {
    return TypeBinder<T>(binding_for(backing_of<T>));
  }

  /// For an adapter that knows a bound type only by its name in the schema.
  void add_field(std::string_view type, const FieldBinding& field);

  /// Makes `T` the C++ type behind `scalar Name`. With `parse`, a string can stand for one in a query.
  template <CustomScalar T>
  void scalar(std::string_view name, std::optional<T> (*parse)(std::string_view) = nullptr) {
    ScalarBinding& binding = scalars_.emplace_back(ScalarBinding{.name = name, .id = scalar_id<T>()});
    if (parse != nullptr) {
      binding.parse = [parse](std::string_view text, Arena& arena) { return to_value(parse(text), arena); };
    }
  }

  /// Adds a filter operator and its `not_` form. Each side is a custom scalar or `std::string_view`, and a
  /// name may serve several pairs of types. `holds` gives a bool or a `Truth`, and never sees null.
  template <class Left, class Right, class Holds>
  void filter_operator(std::string_view name, Holds holds) {
    const auto call = [holds](const Value& left, const Value& right) {
      const auto result = std::invoke(holds, operand<Left>(left), operand<Right>(right));
      if constexpr (std::is_same_v<decltype(result), const bool>) {
        return truth(result);
      } else {
        return result;
      }
    };
    operators_.push_back({name, operand_id<Left>(), operand_id<Right>(), call});
  }

 private:
  friend class Graph;

  template <class T>
  static decltype(auto) operand(const Value& value) {
    if constexpr (CustomScalar<T>) {
      return value.as_scalar<T>();
    } else {
      return value.as_string();
    }
  }

  template <class T>
  static std::optional<ScalarId> operand_id() {
    if constexpr (CustomScalar<T>) {
      return scalar_id<T>();
    } else {
      return std::nullopt;
    }
  }

  TypeBinding& binding_for(Backing backing);

  /// By `Backing`.
  std::vector<std::unique_ptr<TypeBinding>> types_;
  std::vector<ScalarBinding> scalars_;
  std::vector<OperatorBinding> operators_;
};

}  // namespace seamlint::engine
