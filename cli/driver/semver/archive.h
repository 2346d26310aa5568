#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/repo/package.h"

namespace seamlint::driver {

/// Whether a file is named as a wheel, an sdist, a crate or a source archive is.
bool is_archive_name(std::string_view name);

/// The language of a wheel, an sdist or a crate, packed or not; empty for any other tree. All else in it is
/// data, so a crate inside a wheel is never built.
std::string_view distribution_language(const Repo& repo);

/// Keeps what an archive of sources is a release of: its outermost packages, in one language.
void keep_outermost(std::vector<Package>& packages);

}  // namespace seamlint::driver
