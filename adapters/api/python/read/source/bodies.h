#pragma once

#include <cstdint>
#include <string_view>

#include "base/source.h"

namespace seamlint::python_api {

/// What a function's body does, where that says more about its calls than its header.
enum class Body : std::uint8_t { other, forwards, refuses };

std::string_view name_of(Body body);

/// Of the function with this header. This parses its whole file, so it is only for one that has changed.
Body body_at(Span header);

}  // namespace seamlint::python_api
