#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/repo/package.h"
#include "adapters/sources/git/commits.h"

namespace seamlint::driver {

struct ReleaseTag {
  /// How well its name ties it to the package.
  enum class Tie : std::uint8_t {
    /// It counts only if the package declares that very version there.
    loose,
    /// It is the whole repository's, whose version the package need not share.
    shared,
    own,
  };

  Version version;
  const git::Reference* reference = nullptr;
  Tie tie = Tie::own;

  bool is_release() const { return version >= version.base(); }
};

/// The tags that may be releases of one package, in all the styles that it has had.
class PackageTags {
 public:
  /// The version that the package declares in some tree.
  using VersionIn = std::function<std::optional<Version>(const Repo&)>;

  /// What else the repository publishes.
  enum class Company : std::uint8_t {
    none,
    others,
    /// A package of the same name in another language, with a version of its own.
    namesake,
  };

  /// `pattern` is the setting `tag`.
  PackageTags(Package package, std::string_view pattern, Company company, VersionIn version_in);

  const Package& package() const { return package_; }
  const std::string& pattern() const { return pattern_; }
  /// Highest first. Ask `counts` of one before you use it.
  const std::vector<ReleaseTag>& all() const { return tags_; }
  bool counts(const ReleaseTag& tag) const;
  std::optional<Version> declared_at(const ReleaseTag& tag) const {
    return version_in_(*tag.reference->repo());
  }

  /// The one that a revision is named by, or else the highest on its commit. Null if there is none.
  const ReleaseTag* on(const Repo& revision) const;

 private:
  std::optional<ReleaseTag> read(const git::Reference& reference, Company company) const;

  Package package_;
  std::string pattern_;
  VersionIn version_in_;
  std::vector<ReleaseTag> tags_;
  /// The loose tags that were looked at, and whether each counts.
  mutable std::vector<std::pair<const ReleaseTag*, bool>> inspected_;
};

}  // namespace seamlint::driver
