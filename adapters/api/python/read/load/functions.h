#pragma once

#include <span>
#include <utility>

#include "adapters/api/python/read/load/loader.h"

namespace seamlint::python_api {

/// What a `def` binds once its decorators have run: a function, a property or a cached attribute.
const Item* read_function(const Definition& definition, const Scope& scope, Loader& loader);

/// What `name = lambda ...` binds.
const Function* read_lambda(const Definition& definition, const Scope& scope, Loader& loader);

/// One function that takes the calls of several arms, each on its own Pythons.
const Function* united(std::span<const std::pair<const Function*, Pythons>> arms, Store& store);

/// A function from outside any class, as a method.
const Function* as_method(const Function& function, Function::Receiver receiver, Store& store);

/// Syntax calls an operator, so the names of its parameters do not matter.
bool is_operator_name(std::string_view name);
const Function* as_operator(const Function& method, Store& store);

/// What a name leads to that both the code and the stub bind.
const Item* with_stub(const Item& code, const Item& stub, Store& store);

/// Whether the block warns of a deprecation whenever it runs.
bool warns_of_deprecation(const python::Block& block, const Scope& scope, Loader& loader);

/// A decorator, or the function that a call of it is made with.
struct Decorator {
  Decorator(const Expression& expression, const Scope& scope, Loader& loader);

  /// The same for every spelling and home of the decorator, so that two versions can be compared.
  std::string description() const;
  /// Notes `@final` or `@deprecated` on the item, and gives whether that is all that the decorator does.
  bool mark(Item& item) const;

  const Expression& written;
  /// The last part of the name that it is defined under.
  std::string_view name;
  /// Its canonical name if it comes from outside the package; else empty.
  std::string_view outside_name;
};

}  // namespace seamlint::python_api
