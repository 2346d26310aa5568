#pragma once

#include <string>

#include "adapters/api/rust/model/crate.h"
#include "base/doubt.h"

// The scalars of the schema and their operators. In each, the generics of the left side are chosen to fit the
// right.
namespace seamlint::rust {

/// A term of an item's normal form.
struct Type {
  const Item* item = nullptr;
  const Term* term = nullptr;

  std::string text() const;
};

/// One predicate of an item's normal form.
struct Bound {
  const Item* item = nullptr;
  const Predicate* predicate = nullptr;

  std::string text() const;
};

/// All that can be assumed where an item is used.
struct Bounds {
  const Item* item = nullptr;

  std::string text() const;
};

/// A data type or trait, whatever its arguments.
struct Definition {
  const Item* item = nullptr;

  std::string text() const;
};

Truth same_definition(const Definition& left, const Definition& right);
/// Whether the two differ in spelling alone.
Truth same_as(const Type& left, const Type& right);
/// Whether every argument of type `right` can be passed to a parameter of type `left`.
Truth accepts(const Type& left, const Type& right);
/// Whether a result of type `left` can be used wherever one of type `right` could.
Truth serves_as(const Type& left, const Type& right);
/// Whether `left` holds for every use that meets `right`.
Truth follows_from(const Bound& left, const Bounds& right);

/// Whether the type and trait of `general`, an impl or a member of one, take in those of `specific`.
Truth covers(const Item& general, const Item& specific);
/// Whether the newer version of the crate has some impl that does the work of this one.
Truth is_still_implemented(const Item& impl);

}  // namespace seamlint::rust
