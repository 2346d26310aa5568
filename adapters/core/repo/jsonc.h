#pragma once

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"

namespace seamlint {

/// As `json_of`, for a file that may have comments and trailing commas, such as `tsconfig.json`.
const Document& jsonc_of(const File& file);

}  // namespace seamlint
