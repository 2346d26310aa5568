#pragma once

#include "adapters/api/python/read/load/loader.h"

namespace seamlint::python_api {

/// These make a class with its ancestors. Its members wait for `complete_class`, since they may refer to
/// classes that derive from it.
const Class* read_class(const Definition& definition, const Scope& scope, Loader& loader);
/// For a call of `namedtuple`, `NamedTuple`, `TypedDict` or an enum; null for any other.
const Class* read_class_call(const Expression& call, std::string_view name, const Scope& scope,
                             Loader& loader);

/// Finds its members and its constructor.
void complete_class(ClassDraft& draft, Loader& loader);

/// Adds a member to those that the class itself gives its instances or its class object.
Member& add_member(std::map<std::string_view, Member*>& layer, const ClassDraft& draft, const Item& item,
                   Store& store);

}  // namespace seamlint::python_api
