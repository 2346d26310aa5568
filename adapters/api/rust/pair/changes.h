#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/rust/model/crate.h"

// Which items of two versions of a crate correspond. Whether a difference matters is for the lints to say.
namespace seamlint::rust {

/// The part that an item plays in an API.
enum class Role : std::uint8_t {
  module,
  structure,
  enumeration,
  union_type,
  unnameable_type,
  trait,
  type_alias,
  function,
  constant,
  static_value,
  macro,
  function_macro,
  attribute_macro,
  derive_macro,
  reexport,
  variant,
  struct_field,
  union_field,
  variant_field,
  method,
  associated_constant,
  trait_method,
  trait_constant,
  trait_type,
  impl,
  impl_type,
  exported_function,
};

/// By `Role`.
std::span<const std::string_view> role_names();
inline std::string_view name_of(Role role) { return role_names()[static_cast<std::size_t>(role)]; }

/// An item as one version shows it at one path.
struct Entry {
  const Item* item = nullptr;
  Role role = Role::module;
  /// Whether it is `pub` and not hidden.
  bool is_public = true;
  bool is_hidden = false;
  bool is_deprecated = false;
  /// Whether the path also names its tuple or unit constructor.
  bool has_constructor = false;
  /// True for a glob, and for a trait imported `as _`: its path cannot be written.
  bool is_anonymous = false;
  std::uint32_t position = 0;
  /// Set on what a module holds. A member's path follows from its parent's.
  std::string_view module_path;
  std::string_view name;
  const Entry* parent = nullptr;
  /// The `use` that gives it this path, if any.
  const Item* declaration = nullptr;
  /// The type alias through which this path leads to a data type.
  const Item* alias = nullptr;
  /// The fields or variants, private ones too.
  std::span<const Entry> parts;

  std::string path() const;
  Span span() const;
  /// The item whose generics users write.
  const Item& written_item() const { return alias != nullptr ? *alias : *item; }
};

struct Change {
  enum class State : std::uint8_t {
    kept,
    /// Its path now names another kind of type.
    replaced,
    removed,
    added,
    /// It is no longer defined, but a glob that the module already had may import it from another crate.
    forwarded,
  };

  State state = State::kept;
  /// The further set of features that has lost it, though the widest still has it. Else empty.
  std::string_view lost_with;
  const Entry* baseline = nullptr;
  const Entry* current = nullptr;
  /// For one that is removed: what is left of it in the newer source.
  const Entry* leftover = nullptr;
  Change* parent = nullptr;
  std::vector<const Change*> members;

  const Entry& subject() const { return baseline != nullptr ? *baseline : *current; }
};

/// Two versions of a crate, built with one choice of features.
class ApiDiff {
 public:
  ApiDiff(std::unique_ptr<Crate> baseline, std::unique_ptr<Crate> current);

  const Crate& baseline() const { return *baseline_; }
  const Crate& current() const { return *current_; }
  /// By the role in the baseline, if it is there.
  std::span<const Change* const> changes(Change::State state, Role role) const;
  /// How many items of the baseline have a counterpart.
  std::size_t compared() const { return compared_; }
  /// How many are not compared, because another crate now supplies their paths or may do so.
  std::size_t now_foreign() const { return now_foreign_; }

  /// Sets `lost_with` on what is removed here and kept in `wider`.
  void mark_feature_gated(const ApiDiff& wider, std::string label);

 private:
  friend class PathPairing;
  friend class MemberPairing;

  const Entry& keep(Entry entry);
  Change& record(Change::State state, const Entry* baseline, const Entry* current, Change* parent = nullptr);

  std::unique_ptr<Crate> baseline_;
  std::unique_ptr<Crate> current_;
  Arena arena_;
  std::string label_;
  std::deque<Change> changes_;
  /// By state and then role.
  std::vector<std::vector<const Change*>> lists_;
  std::size_t compared_ = 0;
  std::size_t now_foreign_ = 0;
};

}  // namespace seamlint::rust
