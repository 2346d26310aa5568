#pragma once

#include "adapters/core/repo/package.h"

namespace seamlint::rust_api {

/// Says whether the baseline had marked an item as deprecated. By `#[deprecated]`.
FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t line);

}  // namespace seamlint::rust_api
