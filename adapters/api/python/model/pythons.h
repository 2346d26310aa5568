#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "adapters/core/formats/version.h"

namespace seamlint::python_api {

/// A set of Python versions: bit `n` stands for 3.n.
using Pythons = std::uint32_t;

inline constexpr unsigned python_minor_count = 32;
inline constexpr Pythons every_python = ~Pythons{0};

constexpr Pythons python_minor(unsigned minor) { return Pythons{1} << minor; }

Pythons pythons_in(const VersionRange& range);
std::vector<std::string> python_names(Pythons pythons);
/// "3.9 to 3.11", "3.12 and later".
std::string describe_pythons(Pythons pythons);

}  // namespace seamlint::python_api
