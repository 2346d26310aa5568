#pragma once

#include <memory>
#include <vector>

#include "adapters/api/cpp/model/api.h"
#include "adapters/core/repo/package.h"

namespace seamlint::cpp {

/// Parses versions of one library, all at once and with the same flags. The last is the current one.
/// Throws `Error` if one has no public header.
std::vector<std::unique_ptr<const Api>> load_apis(std::vector<Library> versions, const ApiOptions& options);

/// "41 headers parsed, 1 stood in for (`shop/export.h`), 0 skipped".
std::string summary_of(const Api& api);

}  // namespace seamlint::cpp
