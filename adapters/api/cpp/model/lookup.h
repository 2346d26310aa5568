#pragma once

#include <string>
#include <vector>

#include "adapters/api/cpp/model/api.h"

// Finds a name as a compiler does for a user who writes it.
namespace seamlint::cpp {

struct Found {
  const Entity* entity = nullptr;
  /// Narrowed by the bases on the way, or set by a `using`.
  Access access = Access::public_access;
  /// `entity`, or the `using` that brings it here.
  const Entity* source = nullptr;
};

/// Incomplete if the name may come from a system header or a template argument.
using Lookup = Partial<Found>;

Lookup find_in_namespace(const Api& api, const std::string& scope, const std::string& name);
/// In a class or enum, and then in its bases.
Lookup find_member(const Entity& tag, const std::string& name);

/// The class or enum that is named by `entity`, or that a field or variable has as its type, behind any
/// pointers.
const Entity* tag_behind(const Entity& entity);

/// The direct and indirect bases that a pointer to the class converts to.
std::vector<const Base*> public_bases(const Entity& record);

/// Whether the class has one of the `trait`s: the compiler's answer, else what its declared members show.
Truth has_trait(const Entity& record, std::string_view name);
Truth declares_trait(const Entity& record, std::string_view name);

}  // namespace seamlint::cpp
