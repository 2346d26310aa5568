#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/formats/version.h"

namespace seamlint::release {

/// The parts of a version tag's name, `[prefix(-|/|@)][v]X.Y[.Z][suffix]`.
struct TagName {
  std::string prefix;
  Version version;
};

/// Nothing for any other name, such as `nightly`, `v2` or `2024-01-05`.
std::optional<TagName> parse_version_tag(std::string_view name);

/// The same for a name with underscores for dots: `rel_1_2_0`, `v1_2` or `cart-1_2_0`, but not `2024_01_05`.
std::optional<TagName> parse_underscored_tag(std::string_view name);

}  // namespace seamlint::release
