#include "adapters/links/support/releases.h"

#include <algorithm>
#include <string>

#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::support {
namespace {

std::string_view stated(std::string_view cell) { return cell == "-" ? std::string_view() : cell; }

const Platform& platform_with(std::string_view id) {
  return *std::ranges::find(platforms(), id, &Platform::id);
}

std::string_view code_name_of(const std::vector<std::string_view>& row) {
  static const auto node_names = embedded_table("adapters/sources/docker/node-code-names.tsv");
  for (const auto& named : node_names) {
    if (row[0] == "node" && named[1] == row[1]) return named[0];
  }
  return stated(row[3]);
}

}  // namespace

std::span<const Platform> platforms() {
  static const std::vector<Platform> all = [] {
    std::vector<Platform> read;
    for (const auto& row : embedded_table("adapters/links/support/platforms.tsv"))
      read.push_back({row[0], row[1], split_words(stated(row[2])), split_words(stated(row[3]))});
    return read;
  }();
  return all;
}

const Platform* platform_named(std::string_view name) {
  for (const Platform& platform : platforms()) {
    if (has_item(platform.names, name)) return &platform;
  }
  return nullptr;
}

std::span<const Release> releases() {
  static const std::vector<Release> all = [] {
    std::vector<Release> read;
    for (const auto& row : embedded_table("adapters/links/support/last-days.tsv"))
      read.push_back(
          {&platform_with(row[0]), row[1], Version::parse(row[1]).value(), row[2], code_name_of(row)});
    return read;
  }();
  return all;
}

const Release* find_release(const Platform& platform, std::string_view text) {
  if (platform.id == "java") text = without_prefix(text, "1.");
  const std::string numbers = std::string(text.substr(0, text.find_first_not_of("0123456789."))) + ".";
  // The rest may be a computed piece, as in `3.1${MINOR}`.
  const std::string_view rest = text.substr(numbers.size() - 1);
  const bool is_whole =
      rest.empty() || numbers.ends_with("..") || is_alpha(rest[0]) || contains("-_+", rest.substr(0, 1));
  for (const Release& release : releases()) {
    if (release.platform != &platform) continue;
    if (is_whole && numbers.starts_with(release.number) && numbers[release.number.size()] == '.')
      return &release;
    if (!text.empty() && text == release.code_name) return &release;
  }
  return nullptr;
}

const RemovedApi* find_removed_api(std::string_view api_version, std::string_view kind) {
  static const std::vector<RemovedApi> all = [] {
    std::vector<RemovedApi> read;
    for (const auto& row : embedded_table("adapters/links/support/kubernetes-removed-apis.tsv")) {
      const Version removed_in = Version::parse(row[2]).value();
      const std::string before = fmt::format("{}.{}", removed_in.part(0), removed_in.part(1) - 1);
      read.push_back({row[0], split_words(row[1]), removed_in,
                      find_release(platform_with("kubernetes"), before), stated(row[3])});
    }
    return read;
  }();
  for (const RemovedApi& api : all) {
    if (api.api_version == api_version && has_item(api.kinds, kind)) return &api;
  }
  return nullptr;
}

}  // namespace seamlint::support
