#include "cli/driver/semver/version_rule.h"

#include <algorithm>

#include "adapters/sources/manifest/manifest.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

using engine::Bump;

std::size_t major_index(const Version& version) {
  return version.part(0) != 0 ? 0 : version.part(1) != 0 ? 1 : 2;
}

/// The size of a step from `from` that first changes the number at `index`.
Bump bump_at(const Version& from, std::size_t index) {
  const std::size_t major = major_index(from);
  return index <= major ? Bump::major : index == major + 1 ? Bump::minor : Bump::patch;
}

/// By its last number that is not zero: `3.2.0` is a minor release.
Bump kind_of_release(const Version& version) {
  std::size_t index = version.release().size() - 1;
  while (index > 0 && version.part(index) == 0) --index;
  return index > 2 ? Bump::patch : bump_at(version, index);
}

}  // namespace

std::optional<Version> real_version(const std::optional<std::string>& text) {
  std::optional<Version> version = text ? Version::parse(*text) : std::nullopt;
  return version && manifest::is_placeholder(*version) ? std::nullopt : version;
}

Version public_version(const Version& version) {
  return Version::parse(before(version.text(), "+")).value_or(version);
}

bool is_calendar(const Version& version) {
  std::uint64_t year = version.part(0);
  while (year >= 10'000) year /= 100;
  return year >= 1990 && year < 2100;
}

Version next_version(const Version& release, Bump bump) {
  const std::size_t below_major = bump == Bump::major ? 0 : bump == Bump::minor ? 1 : 2;
  const std::size_t raised = std::min<std::size_t>(major_index(release) + below_major, 2);
  std::vector<std::uint64_t> numbers(3);
  for (std::size_t i = 0; i <= raised; ++i) numbers[i] = release.part(i) + (i == raised ? 1 : 0);
  return Version(std::move(numbers));
}

VersionStep::VersionStep(const Version& baseline, const std::optional<Version>& current, bool is_unreleased)
    : baseline_(public_version(baseline)), is_upcoming_(is_unreleased || baseline_ < baseline_.base()) {
  if (current) current_ = public_version(*current);
}

bool VersionStep::is_within_release() const {
  return is_upcoming_ && (!current_ || current_->base() == baseline_.base());
}

Bump VersionStep::permitted() const {
  const bool has_risen = current_ && *current_ > baseline_;
  if (is_within_release()) return std::max(kind_of_release(baseline_), has_risen ? Bump::patch : Bump::minor);
  if (!has_risen) return Bump::minor;
  for (std::size_t i = 0; i < 3; ++i) {
    if (baseline_.part(i) != current_->part(i)) return bump_at(baseline_, i);
  }
  return Bump::patch;
}

Version VersionStep::required(Bump bump) const {
  if (is_within_release() && bump <= kind_of_release(baseline_)) return baseline_.base();
  // A post-release, or a fourth number, is below the next patch and yet enough.
  const Version next = next_version(baseline_, bump);
  const bool is_enough = current_ && *current_ > baseline_ && current_->base() < next && bump <= permitted();
  return is_enough ? *current_ : next;
}

}  // namespace seamlint::driver
