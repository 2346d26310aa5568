#include "cli/driver/semver/version_rule.h"

#include <algorithm>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::driver {
namespace {

std::size_t major_index(const Version& version) {
  return version.part(0) != 0 ? 0 : version.part(1) != 0 ? 1 : 2;
}

bool precedes_release(const Version& version) { return version < version.base(); }

}  // namespace

std::optional<Version> real_version(const std::optional<std::string>& text) {
  std::optional<Version> version = text ? Version::parse(*text) : std::nullopt;
  return version && manifest::is_placeholder(*version) ? std::nullopt : version;
}

engine::Bump permitted_bump(const Version& baseline, const Version& current) {
  using engine::Bump;
  const auto public_part = [](const Version& version) {
    return Version::parse(version.text().substr(0, version.text().find('+'))).value_or(version);
  };
  if (public_part(current) <= public_part(baseline)) return Bump::minor;
  if (baseline.base() == current.base()) return precedes_release(baseline) ? Bump::major : Bump::patch;

  const std::size_t major = major_index(baseline);
  for (std::size_t i = 0; i < 3; ++i) {
    if (baseline.part(i) != current.part(i))
      return i <= major ? Bump::major : i == major + 1 ? Bump::minor : Bump::patch;
  }
  return Bump::patch;
}

Version next_version(const Version& baseline, engine::Bump bump) {
  if (precedes_release(baseline)) return baseline.base();
  const std::size_t below_major = bump == engine::Bump::major ? 0 : bump == engine::Bump::minor ? 1 : 2;
  const std::size_t raised = std::min<std::size_t>(major_index(baseline) + below_major, 2);
  std::vector<std::uint64_t> numbers(3);
  for (std::size_t i = 0; i <= raised; ++i) numbers[i] = baseline.part(i) + (i == raised ? 1 : 0);
  return Version(std::move(numbers));
}

}  // namespace seamlint::driver
