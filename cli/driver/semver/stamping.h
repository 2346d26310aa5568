#pragma once

#include <string_view>

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::driver {

/// Whether the code below `directory` was edited since the tree's commit. What a job does to publish
/// `version` is no edit: it leaves new files, changes texts, and stamps the version, the commit or the date
/// into code.
bool has_edited_code(const Repo& repo, std::string_view directory, const Version& version);

}  // namespace seamlint::driver
