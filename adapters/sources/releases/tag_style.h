#pragma once

#include <optional>
#include <string_view>

#include "adapters/sources/releases/tag_name.h"

// The many ways in which projects name the tag of a release.
namespace seamlint::release {

struct StyledTag : TagName {
  /// Whether the numbers may as well be a date or a counter: `2024-01-05`, `r58`.
  bool is_doubtful = false;
};

/// Reads `rel_1_2_3`, `shop==1.2.3`, `VER-2-13-2`, `v5.7.0-stable` and the like. The prefix is what is left
/// without separators and words such as `release`. `package` helps where a name ends in a digit, as `hdf5`
/// does.
std::optional<StyledTag> parse_any_tag(std::string_view name, std::string_view package);

/// The version in a tag that fits a pattern such as `shipped_{version}`, with dots, underscores or dashes.
std::optional<Version> version_by_pattern(std::string_view name, std::string_view pattern);

}  // namespace seamlint::release
