#include <algorithm>

#include "adapters/core/formats/version.h"
#include "base/text.h"

namespace seamlint {

std::strong_ordering VersionRange::Cut::operator<=>(const Cut& other) const {
  if (side == Side::start || other.side == Side::start) return side <=> other.side;
  return std::tie(version, side) <=> std::tie(other.version, other.side);
}

VersionRange VersionRange::from(Version version, Cut::Side side) {
  version.local_.clear();
  VersionRange range;
  range.cuts_.push_back({std::move(version), side});
  return range;
}

VersionRange VersionRange::above(Version version) {
  if (!version.is_post() && !version.is_dev() && version.tag_.empty()) version.post_ = UINT64_MAX;
  return from(std::move(version), Cut::Side::above);
}

VersionRange VersionRange::below(Version version) {
  if (!version.is_pre() && !version.is_dev()) version.dev_ = 0;
  return from(std::move(version), Cut::Side::below).complement();
}

VersionRange VersionRange::whole_series(const Version& prefix) {
  return below(prefix.base()).complement().intersection(below(prefix.bumped(prefix.release().size())));
}

VersionRange VersionRange::any() { return from({}, Cut::Side::start).shown_as("*"); }

VersionRange VersionRange::exact(const Version& version) {
  return at_least(version)
      .intersection(from(version, Cut::Side::above).complement())
      .shown_as(version.text());
}

VersionRange VersionRange::series(const Version& prefix) {
  return between(prefix.base(), prefix.bumped(prefix.release().size())).shown_as(prefix.text());
}

VersionRange VersionRange::at_least(const Version& lowest) {
  return from(lowest, Cut::Side::below).shown_as(">=" + lowest.text());
}

VersionRange VersionRange::between(const Version& lowest, const Version& limit) {
  return at_least(lowest).intersection(below(limit).shown_as("<" + limit.text()));
}

VersionRange VersionRange::shown_as(std::string text) const {
  VersionRange range;
  range.text_ = std::move(text);
  range.cuts_ = cuts_;
  return range;
}

VersionRange VersionRange::intersection(const VersionRange& other) const {
  VersionRange result;
  result.text_ = fmt::format("{},{}", text_, other.text_);
  std::size_t left = 0;
  std::size_t right = 0;
  while (left < cuts_.size() || right < other.cuts_.size()) {
    const bool is_left_next =
        right == other.cuts_.size() || (left < cuts_.size() && cuts_[left] < other.cuts_[right]);
    const Cut& cut = is_left_next ? cuts_[left] : other.cuts_[right];
    if (left < cuts_.size() && cuts_[left] == cut) ++left;
    if (right < other.cuts_.size() && other.cuts_[right] == cut) ++right;
    // Past an odd number of its cuts, one is inside a set.
    if ((left & right & 1) != (result.cuts_.size() & 1)) result.cuts_.push_back(cut);
  }
  return result;
}

VersionRange VersionRange::united_with(const VersionRange& other) const {
  return complement().intersection(other.complement()).complement().shown_as(text_ + " || " + other.text_);
}

VersionRange VersionRange::complement() const {
  VersionRange result = shown_as("not " + text_);
  if (!cuts_.empty() && cuts_.front().side == Cut::Side::start) {
    result.cuts_.erase(result.cuts_.begin());
  } else {
    result.cuts_.insert(result.cuts_.begin(), Cut());
  }
  return result;
}

bool VersionRange::contains(const Version& version) const {
  Cut place{version, Cut::Side::below};
  place.version.local_.clear();
  return (std::ranges::upper_bound(cuts_, place) - cuts_.begin()) % 2 == 1;
}

bool VersionRange::intersects(const VersionRange& other) const { return !intersection(other).is_empty(); }
bool VersionRange::is_subset_of(const VersionRange& other) const { return !intersects(other.complement()); }
bool VersionRange::admits_minor(const Version& version) const {
  return intersects(whole_series(version.truncated(2)));
}

std::optional<Version> VersionRange::lowest_minor() const {
  if (cuts_.empty() || cuts_.front().side == Cut::Side::start) return std::nullopt;
  return cuts_.front().version.truncated(2);
}

std::size_t VersionRange::hash() const {
  std::size_t hash = cuts_.size();
  for (const Cut& cut : cuts_) hash = hash * 31 + cut.version.hash();
  return hash;
}

}  // namespace seamlint
