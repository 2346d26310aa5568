#pragma once

#include <optional>
#include <string>

#include "adapters/api/python/pair/pair.h"

// Lines of a user's code that work on the baseline, from which lints put witnesses together.
namespace seamlint::python_api {

/// `import shop.cart`, or `from shop.cart import Cart` for the class and for its members.
std::string example_import(const Pair& pair);

/// For a class: statements, imports included, that bind `instance` to an object of it, or of the least
/// subclass if it is abstract.
std::optional<std::string> example_instance(const Pair& pair);

/// Statements, imports included, that need the path to exist.
std::string example_use(const Pair& pair);

/// The arguments of the least call through the path: `..., key=...`. They include `self`.
std::optional<std::string> example_arguments(const Pair& pair);

/// A call that the baseline takes and the current version does not take in the same sense.
struct RejectedCall {
  /// `total(1, discount=2)`
  std::string text;
  /// Statements, imports included, that bind its arguments without running the function.
  std::string check;
};

std::optional<RejectedCall> rejected_call(const Pair& pair);

}  // namespace seamlint::python_api
