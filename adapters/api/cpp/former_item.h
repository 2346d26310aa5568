#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::cpp_api {

/// Says whether the baseline had marked an item as deprecated. By an attribute, a macro that stands for one,
/// or a comment.
FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t line);

}  // namespace seamlint::cpp_api
