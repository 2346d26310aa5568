#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/driver/project.h"

// The text of `list`, `explain` and `schema`.
namespace seamlint::driver {

/// The lints that `patterns` name, or all, as `text`, `json` or `markdown`.
std::string list_lints(const Project& project, const std::vector<std::string>& patterns,
                       std::string_view format);

/// A lint's page with its example, its options, its query and the fragments that it uses.
std::string explain_lint(const Project& project, std::string_view id);

/// The whole schema, or one type and how a query reaches it.
std::string describe_schema(std::string_view type_name);

}  // namespace seamlint::driver
