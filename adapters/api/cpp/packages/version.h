#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/api/cpp/packages/library.h"

namespace seamlint::cpp {

/// From the build file's project, else from version variables, else from version macros, else from a
/// `VERSION` file.
std::optional<LibraryVersion> find_version(const Library& library);

/// The value of a build variable: its default, the part of the version that its name asks for, or a guess.
std::optional<std::string> build_variable(const Library& library, std::string_view name);

/// Those of its shared libraries that can be worked out, in the order of the build files.
Partial<std::string> soversions_of(const Library& library);

}  // namespace seamlint::cpp
