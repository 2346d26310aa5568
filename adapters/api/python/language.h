#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::python_api {

ApiLanguage python_language();

}  // namespace seamlint::python_api
