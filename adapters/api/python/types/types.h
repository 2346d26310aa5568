#pragma once

#include <string>
#include <vector>

#include "adapters/api/python/model/model.h"

namespace seamlint::python_api {

/// An annotation in one spelling: `Optional[List[int]]`, `"list[int] | None"` and an alias of either are
/// equal. In a query, the scalar `PythonType`.
struct Type {
  struct Choice {
    /// Dotted for a standard class; else the name that it is defined under. A literal's value stands as it
    /// is.
    std::string name;
    std::vector<Type> arguments;
    /// The names of its ancestors, or of a literal's class.
    std::vector<std::string> supertypes;
    /// Whether it is a class or literal of which `supertypes` tells all.
    bool is_known = false;

    std::string text() const;
  };

  /// The members of the union, sorted.
  std::vector<Choice> choices;

  std::string text() const;
  /// Whether each value of `other` is one of this type.
  Truth accepts(const Type& other) const;
};

/// Nothing where there is no annotation.
std::optional<Type> type_of(Annotation annotation);

/// The package's items that an annotation mentions, also inside quotes.
std::vector<const Item*> items_named_in(Annotation annotation);

}  // namespace seamlint::python_api
