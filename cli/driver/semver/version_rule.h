#pragma once

#include <optional>
#include <string>

#include "adapters/core/formats/version.h"
#include "engine/lint/finding.h"

// The leftmost number that is not zero is the major one: in 0.y.z, y is major and z minor, and in 0.0.z
// every step is major.
namespace seamlint::driver {

/// Nothing for text that is no version, and for a placeholder that a release job fills in.
std::optional<Version> real_version(const std::optional<std::string>& text);

/// Without what follows `+`.
Version public_version(const Version& version);

/// Whether it starts with a year in full, alone or in a date.
bool is_calendar(const Version& version);

/// The lowest release after `release` that permits a change of this size.
Version next_version(const Version& release, engine::Bump bump);

/// The way from the baseline's version to the one being made.
class VersionStep {
 public:
  /// `is_unreleased` says that the baseline declares a version which is still to come.
  VersionStep(const Version& baseline, const std::optional<Version>& current, bool is_unreleased);

  bool is_unchanged() const { return current_ == baseline_; }
  bool goes_down() const { return current_ && *current_ < baseline_; }
  /// Whether both lead up to one release, as `2.0.0rc1` and `2.0.0` do.
  bool is_within_release() const;

  /// A version that has not risen counts as the next non-breaking release. A step within one release permits
  /// what that release does.
  engine::Bump permitted() const;
  /// The lowest version that permits a change of this size.
  Version required(engine::Bump bump) const;

 private:
  Version baseline_;
  std::optional<Version> current_;
  bool is_upcoming_;
};

}  // namespace seamlint::driver
