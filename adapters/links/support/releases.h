#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "adapters/core/formats/version.h"

// What the makers of languages and systems have said about their releases.
namespace seamlint::support {

struct Platform {
  std::string_view id;
  std::string_view title;
  std::vector<std::string_view> names;
  std::vector<std::string_view> pin_files;
};

struct Release {
  const Platform* platform = nullptr;
  std::string_view number;
  Version version;
  std::string_view last_day;
  /// Empty if there is none.
  std::string_view code_name;
};

std::span<const Platform> platforms();
/// Null unless it is one of a platform's `names`.
const Platform* platform_named(std::string_view name);

std::span<const Release> releases();
/// The one that a text such as `3.8.10`, `8u302` or `buster` means. Null if the table has none.
const Release* find_release(const Platform& platform, std::string_view text);

struct RemovedApi {
  std::string_view api_version;
  std::vector<std::string_view> kinds;
  Version removed_in;
  /// The release before that.
  const Release* last_served_by = nullptr;
  /// Empty if there is none.
  std::string_view replacement;
};

const RemovedApi* find_removed_api(std::string_view api_version, std::string_view kind);

}  // namespace seamlint::support
