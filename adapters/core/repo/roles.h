#pragma once

#include <cstdint>
#include <string_view>

#include "adapters/core/repo/repo.h"

// What a file is for. A folder's name suggests a role, and what the folder holds decides: see
// `folder-roles.tsv`.
namespace seamlint {

enum class Role : std::uint8_t { product, docs, example, test, template_, test_data, vendored };

std::string_view name_of(Role role);

/// That of its folder. In a folder of the product, a test, a template or a piece of prose has its own.
Role role_of(const File& file);
/// A folder has the role of the one above it, unless its own comes later in `Role`.
Role role_of(const Repo& repo, std::string_view directory);

/// What the name of one folder suggests, for a path that is in no tree.
Role role_suggested_by(std::string_view name);
/// Whether it is one of the names of test data and vendored code that are not linted by default.
bool is_excluded_by_default(std::string_view name);

}  // namespace seamlint
