#pragma once

#include <optional>
#include <string_view>

#include "adapters/core/formats/version.h"

namespace seamlint::manifest {

/// The Pythons that pyenv, uv or `setup-python` may pick for a request: any `3.12.z` for `3.12`, `3.12t`,
/// `3.12-dev`, `pypy3.12-7.3.19` or `cpython@3.12`, and just that release for `3.12.4` or `3.12.4rc1`.
/// Nothing for `3`, `3.x`, `system`, a range or an environment's name.
std::optional<VersionRange> requested_python(std::string_view request);

/// The Python of a tag such as `py39` or `py312`.
std::optional<Version> python_of_tag(std::string_view tag);

}  // namespace seamlint::manifest
