#pragma once

#include <cstdint>
#include <string_view>

#include "adapters/api/python/model/model.h"

namespace seamlint::python_api {

/// Where code other than a class's body and `__init__` may set an attribute.
enum class LateAttribute : std::uint8_t {
  nowhere,
  /// A method sets attributes whose names it computes.
  possibly,
  on_instances,
  on_class,
};

/// Looks through all methods of the class and its ancestors, and the modules around them. This parses their
/// files again, so it is only for a member that would otherwise be missing.
LateAttribute find_late_attribute(const Class& type, std::string_view name);

}  // namespace seamlint::python_api
