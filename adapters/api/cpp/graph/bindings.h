#pragma once

#include "engine/graph/bindings.h"

namespace seamlint::cpp_api {

void bind_cpp_api(engine::Bindings& bindings);

}  // namespace seamlint::cpp_api
