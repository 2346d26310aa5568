#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/api/cpp/packages/library.h"

namespace seamlint::cpp {

/// From the build file's project, else from version variables, else from version macros.
std::optional<LibraryVersion> find_version(const Library& library);

/// The value of a build variable: its default, or the part of the version that its name asks for.
std::optional<std::string> build_variable(const Library& library, std::string_view name);

/// Absent if none is declared, and unknown if it is computed.
Fact<std::string> soversion_of(const Library& library);

}  // namespace seamlint::cpp
