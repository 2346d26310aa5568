#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/rust/model/term.h"
#include "base/source.h"

// What rustdoc says of one crate, in a form that does not depend on the version of its JSON.
namespace seamlint::rust {

struct Crate;

struct Generic {
  enum class Kind : std::uint8_t { lifetime, type, constant };

  Kind kind = Kind::type;
  /// True for `Self`, an elided lifetime and an `impl Trait` argument.
  bool is_implicit = false;
  std::string_view name;
  const Term* fallback = nullptr;
  /// The type of a const parameter.
  const Term* type = nullptr;
};

/// `subject: bound`, where the bound is a trait or a lifetime.
struct Predicate {
  enum class Role : std::uint8_t {
    /// Users must satisfy it.
    required,
    /// It is required by the item's owner.
    inherited,
    /// Users may rely on it: a supertrait, or the bound of an associated type.
    promised,
  };

  Term subject;
  Term bound;
  Role role = Role::required;
};

/// The types and bounds of an item, as written or in normal form.
struct Signature {
  /// In normal form, those of the owner come first.
  std::span<const Generic> generics;
  std::uint32_t inherited = 0;
  std::span<const Predicate> predicates;
  /// The type that a data type, impl or trait is about, and the trait. In normal form, members have their
  /// owner's.
  const Term* self = nullptr;
  const Term* trait = nullptr;
  std::span<const Term> inputs;
  /// A function's result, an alias's target, or the type of a value.
  const Term* type = nullptr;

  std::span<const Generic> own_generics() const { return generics.subspan(inherited); }
};

enum class ItemKind : std::uint8_t {
  module,
  structure,
  enumeration,
  union_type,
  trait,
  type_alias,
  function,
  constant,
  static_value,
  macro,
  function_macro,
  attribute_macro,
  derive_macro,
  variant,
  field,
  associated_type,
  impl,
  use,
  unknown,
};

enum class Shape : std::uint8_t { unit, tuple, named };
/// How far a user can name an item.
enum class Reach : std::uint8_t { none, hidden, visible };
/// Whether a user can implement a trait: freely, only through `#[doc(hidden)]` items, or not at all.
enum class Sealing : std::uint8_t { open, hidden, sealed };

/// What few items have.
struct Details {
  bool is_repr_c = false;
  bool is_repr_transparent = false;
  std::optional<std::string_view> repr_int;
  std::optional<std::uint64_t> repr_align;
  std::optional<std::uint64_t> repr_packed;
  std::optional<std::string_view> export_name;
  /// With those that they imply, and without those that the target always has. Sorted.
  std::vector<std::string_view> target_features;
  std::vector<std::string_view> written_target_features;
  std::vector<std::string_view> helper_attributes;
};

struct Item {
  ItemKind kind = ItemKind::unknown;
  /// Of a struct, union or variant.
  Shape shape = Shape::named;
  Reach reach = Reach::none;
  Sealing sealing = Sealing::open;

  bool is_public : 1 = false;
  bool is_hidden : 1 = false;
  bool is_deprecated : 1 = false;
  bool must_use : 1 = false;
  bool is_non_exhaustive : 1 = false;
  bool is_const : 1 = false;
  bool is_unsafe : 1 = false;
  bool is_async : 1 = false;
  bool is_mutable : 1 = false;
  bool is_variadic : 1 = false;
  bool can_unwind : 1 = false;
  /// For a function: it has a body. For another member of a trait: it has a value.
  bool has_default : 1 = false;
  bool is_dyn_compatible : 1 = false;
  bool is_negative : 1 = false;
  /// An impl of an auto trait that the compiler supplies.
  bool is_synthetic : 1 = false;
  bool is_derived : 1 = false;
  bool is_glob : 1 = false;
  /// Of the standard library; and also described in `adapters/api/rust/types/rust-std.tsv`.
  bool is_standard : 1 = false;
  bool is_described : 1 = false;
  /// A foreign trait with a blanket impl that applies to some type of this crate.
  bool has_blanket_impl : 1 = false;
  /// The target of a type alias that users can import.
  bool has_public_alias : 1 = false;

  std::string_view name;
  /// For a local item, the shortest path that imports it, if any. For a foreign one, where it is defined.
  std::string_view path;
  /// Null for a foreign item, of which only the kind, name and path are known.
  const Crate* crate = nullptr;
  const Source* file = nullptr;
  Position begin;
  Position end;

  /// The module, data type, variant, trait or impl that holds it.
  Item* parent = nullptr;
  /// What a `use` imports; null for a primitive type.
  Item* target = nullptr;
  std::span<Item* const> members;
  /// Those that mention a data type, or that implement a trait.
  std::span<Item* const> impls;
  /// What the next version of the crate has at its paths, or has in its place in a signature.
  std::span<const Item* const> successors;

  Signature written;
  const Signature* signature = nullptr;
  std::span<const std::string_view> input_names;
  std::string_view abi;
  /// In decimal.
  std::string_view discriminant;
  Details* rare = nullptr;

  bool is(ItemKind other) const { return kind == other; }
  bool is_data_type() const { return kind >= ItemKind::structure && kind <= ItemKind::union_type; }
  bool is_local() const { return crate != nullptr; }
  /// Hidden and deprecated together still counts as API.
  bool is_out_of_api() const { return is_hidden && !is_deprecated; }
  bool has_receiver() const { return !input_names.empty() && input_names.front() == "self"; }
  /// Of a function, in normal form. For an `async fn`, the output of its future.
  const Term& declared_result() const { return is_async ? (*signature->type)[0][0][0] : *signature->type; }
  const Details& details() const;
  const Item* find_member(ItemKind member_kind, std::string_view member_name) const;
  /// Empty if its file is not in the tree.
  Span span() const;
};

enum class Namespace : std::uint8_t {
  types,
  values,
  macros,
  /// Traits imported `as _`, by their own names.
  anonymous,
};

/// What a name in a module stands for.
struct Name {
  Item* item = nullptr;
  /// The `use` that brings it in, or else the item.
  const Item* declaration = nullptr;
  bool is_public = false;
  bool is_hidden = false;
  bool is_deprecated = false;
  bool is_from_glob = false;

  bool operator==(const Name&) const = default;
};

/// The names of a module, with globs resolved.
struct ModuleScope {
  using Key = std::pair<std::string_view, Namespace>;

  std::map<Key, Name> names;
  /// The `use`s that import all of another crate's module or enum, and so may supply any name.
  std::vector<const Item*> foreign_globs;

  /// Null for a name that is absent, private or ambiguous.
  const Name* find_public(const Key& key) const;
};

struct Crate {
  Arena arena;
  std::deque<Item> items;
  Item* root = nullptr;
  /// As Cargo passed it; may be empty.
  std::string_view version;
  std::int64_t format_version = 0;
  /// Whether it is the older of two that are compared.
  bool is_baseline = false;
  std::map<const Item*, ModuleScope> scopes;
  /// Stands in for the place of items whose file is not in the tree.
  Span manifest;
};

}  // namespace seamlint::rust
