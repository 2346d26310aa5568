#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::python_api {

/// Says whether the baseline had marked an item as deprecated. By `@deprecated` and its like, a warning, or a
/// docstring.
FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t line);

}  // namespace seamlint::python_api
