#pragma once

#include "adapters/api/cpp/clang/libclang.h"
#include "adapters/api/cpp/read/facts.h"

namespace seamlint::clang {

/// Throws `std::runtime_error` if libclang is absent or gives up, or a header reaches out of the root.
cpp::Unit read_unit(CXIndex index, const cpp::UnitRequest& request);

}  // namespace seamlint::clang
