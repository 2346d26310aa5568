#pragma once

#include <string>
#include <vector>

#include "adapters/api/cpp/packages/header.h"

namespace seamlint::cpp {

class Api;

/// A declaration in its place in an API.
struct Entity : Declaration {
  const Api* api = nullptr;
  /// The one with its definition, if there is any; and all that declare it.
  const Header* header = nullptr;
  std::vector<const Header*> headers;
  Span span;
  /// The scope and the name, as lookups and types spell it.
  std::string key;
  /// The class or scoped enum around it.
  const Entity* owner = nullptr;

  /// Which parse found it. Headers that clash are parsed apart, so each may define a name in its own way.
  std::size_t unit = 0;
  /// Whether a user can name it, here or by another path.
  bool is_public = false;
  /// Whether a user's compiled program depends on its layout or its symbol.
  bool is_exposed = false;
  /// Whether it is an enumerator or constant whose value is expected to move, such as a count or a version.
  bool has_moving_value = false;

  bool is_type() const { return kind == Kind::record || kind == Kind::enumeration || kind == Kind::alias; }
  bool is_reserved() const;
  /// A type whose name ends in `_internal` or `_private`.
  bool is_internal_type() const;
  bool is_stand_in() const { return header->origin == Header::Origin::stand_in; }
  /// As users spell it.
  std::string path() const;
  /// `text`, with the parameters of this template and of those around it under their names.
  std::string as_written(std::string text) const;

  /// Those that a class declares itself, in order.
  std::vector<const Entity*> own_fields() const;
  std::size_t required_argument_count() const;
  /// How many template arguments a user has to write, and may.
  std::size_t least_template_arguments() const;
  std::size_t most_template_arguments() const;
  /// Whether a user's class can override it.
  bool is_overridable() const { return is_virtual && !is_final && (owner == nullptr || !owner->is_final); }
  /// The `trait` that this special member provides; empty for any other.
  std::string_view special_member() const;
};

/// A name that users can write, and what it stands for.
struct Item {
  const Entity* entity = nullptr;
  /// The class, enum, alias or field that it is reached through.
  const Item* parent = nullptr;
  std::string scope;
  std::string name;
  Access access = Access::public_access;
  /// The declaration that brings the name here: `entity` or a `using`.
  const Entity* source = nullptr;

  std::string path() const;
  const Item& outermost() const { return parent != nullptr ? parent->outermost() : *this; }
};

std::string_view name_of(Declaration::Kind kind);
std::string_view name_of(Type::Kind kind);
std::string_view name_of(Access access);

}  // namespace seamlint::cpp
