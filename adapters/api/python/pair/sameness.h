#pragma once

#include "adapters/api/python/model/model.h"

namespace seamlint::python_api {

/// Whether two functions, properties, variables or outside objects agree in every fact but their place.
/// Never true of classes and modules.
bool is_same_declaration(const Item& left, const Item& right);

}  // namespace seamlint::python_api
