#pragma once

#include <optional>
#include <string_view>

#include "adapters/core/repo/repo.h"

namespace seamlint::prose {

/// `main/docs/a.md` for a `blob`, `tree` or `raw` address of this very repository, as its manifests or its
/// `origin` name it. Nothing for any other address.
std::optional<std::string_view> revision_and_path(const Repo& repo, std::string_view address);

}  // namespace seamlint::prose
