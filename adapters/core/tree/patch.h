#pragma once

#include <string>
#include <string_view>

namespace seamlint {

/// The change to one file, as `git diff` prints it and `git apply` takes it.
std::string patch_between(const std::string& path, std::string_view before, std::string_view after,
                          bool is_executable);

}  // namespace seamlint
