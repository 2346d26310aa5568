#pragma once

#include "adapters/api/cpp/model/api.h"

namespace seamlint::cpp_api {

/// The rules for types that are both spelled as `api` spells them. An answer is unknown where it depends on
/// what a template is instantiated with.
struct TypeRules {
  const cpp::Api* api = nullptr;
  bool is_cpp = false;
  /// Whether template parameters at one position are the same thing on both sides.
  bool shares_parameters = true;

  Truth same(const cpp::Type& left, const cpp::Type& right) const;
  /// As `same`, but a value and a reference to a constant count as one.
  Truth same_value(const cpp::Type& left, const cpp::Type& right) const;
  /// Whether code that supplies a `source` still compiles where a `target` is wanted.
  Truth accepts(const cpp::Type& target, const cpp::Type& source) const;
  /// Whether compiled code that passes or stores one can work with code that expects the other.
  Truth is_passed_alike(const cpp::Type& left, const cpp::Type& right) const;

 private:
  Truth same_unqualified(const cpp::Type& left, const cpp::Type& right) const;
  Truth same_named(const cpp::Type& left, const cpp::Type& right) const;
  Truth same_function(const cpp::Type& left, const cpp::Type& right) const;
  Truth accepts_pointee(const cpp::Type& target, const cpp::Type& source) const;
  Truth accepts_value(const cpp::Type& target, const cpp::Type& source) const;
  Truth converts(const cpp::Type& target, const cpp::Type& source) const;
  bool is_base_of(const cpp::Type& base, const cpp::Type& derived) const;
};

/// One type in two versions.
struct TypePair {
  /// With the new version's names, except in its `text`.
  cpp::Type old_type;
  const cpp::Type* new_type = nullptr;
  TypeRules rules;
  /// Whether both are written with one public typedef, and that has changed.
  bool has_changed_alias = false;
  /// The declarations that have these types.
  const cpp::Entity* old_entity = nullptr;
  const cpp::Entity* new_entity = nullptr;

  /// Whether the new one takes all that the old one does, and more.
  Truth is_wider() const;
};

/// Whether `to` points or refers to a constant where `from` does not.
bool adds_const(const cpp::Type& from, const cpp::Type& to);

}  // namespace seamlint::cpp_api
