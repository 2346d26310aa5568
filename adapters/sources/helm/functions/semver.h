#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// Versions and ranges as Helm reads them. Unlike npm's, a range may have commas, `!=` and `1.19-0`.
namespace seamlint::helm {

struct SemanticVersion {
  /// `v1.2` is `1.2.0`. `text` must outlive it.
  static std::optional<SemanticVersion> parse(std::string_view text);

  std::array<std::int64_t, 3> numbers{};
  /// How many of them are written, before any `x` or `*`.
  std::size_t stated = 0;
  std::string_view prerelease;
};

/// Nothing if `range` is none.
std::optional<bool> admits(std::string_view range, const SemanticVersion& version);

}  // namespace seamlint::helm
