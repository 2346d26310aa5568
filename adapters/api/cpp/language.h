#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::cpp_api {

ApiLanguage cpp_language();

}  // namespace seamlint::cpp_api
