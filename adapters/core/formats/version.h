#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace seamlint {

/// A version in PEP 440 or SemVer spelling. `v1.2` equals `1.2.0`, and `1.0.0-rc.1` equals `1.0.0rc1`.
/// The order is that of PEP 440. Tags that only SemVer has (`-next.3`) come between `dev` and `alpha`.
class Version {
 public:
  Version() = default;
  explicit Version(std::vector<std::uint64_t> release);

  static std::optional<Version> parse(std::string_view text);

  /// As written.
  const std::string& text() const { return text_; }

  /// The numbers as written: `3.12` has two.
  const std::vector<std::uint64_t>& release() const { return release_; }
  /// Zero past the last number.
  std::uint64_t part(std::size_t index) const { return index < release_.size() ? release_[index] : 0; }
  /// Only the release numbers: `1.2.0rc1` gives `1.2.0`.
  Version base() const;
  /// The first `count` numbers: `3.12.4` gives `3.12` for two.
  Version truncated(std::size_t count) const;
  /// The first version past all that start with the first `count` numbers: `3.12.4` gives `3.13` for two.
  Version bumped(std::size_t count) const;

  /// Alpha, beta, candidate or any other SemVer tag; not a plain `dev` release.
  bool is_pre() const { return stage_ != Stage::final; }
  bool is_post() const { return post_.has_value(); }
  bool is_dev() const { return dev_.has_value(); }
  bool is_final() const { return !is_pre() && !is_post() && !is_dev(); }
  /// What follows `+`.
  const std::string& local() const { return local_; }

  bool operator==(const Version& other) const { return (*this <=> other) == 0; }
  std::strong_ordering operator<=>(const Version& other) const;
  std::size_t hash() const;

  auto fields() { return std::tie(text_, epoch_, release_, stage_, pre_, tag_, post_, dev_, local_); }

 private:
  friend class RangeParser;
  friend class VersionRange;
  enum class Stage : std::uint8_t { tagged, alpha, beta, candidate, final };

  bool read_python_suffix(std::string_view suffix);
  bool read_semver_tag(std::string_view suffix);

  std::string text_;
  std::uint64_t epoch_ = 0;
  std::vector<std::uint64_t> release_;
  Stage stage_ = Stage::final;
  std::uint64_t pre_ = 0;
  std::string tag_;
  std::optional<std::uint64_t> post_;
  std::optional<std::uint64_t> dev_;
  std::string local_;
};

/// A set of versions: a union of intervals. It holds the pre-releases between its bounds, and no local
/// label or build metadata takes part. A new one is empty.
class VersionRange {
 public:
  /// No longer text is read, since joining clauses takes quadratic time.
  static constexpr std::size_t max_length = 4096;

  /// `>=3.9,<4`, `~=3.9`, `!=3.9.1`, `==3.*`. Empty text admits everything.
  static std::optional<VersionRange> parse_pep440(std::string_view text);
  /// Also `^`, `~`, `*` and `||`. A bare version is exact.
  static std::optional<VersionRange> parse_poetry(std::string_view text);
  /// For Poetry's `python` key, where a bare `3.12` is `3.12.*`.
  static std::optional<VersionRange> parse_poetry_python(std::string_view text);
  static std::optional<VersionRange> parse_npm(std::string_view text);
  /// For a query: Poetry's syntax, which covers PEP 440, with a bare `3.12` as `3.12.*`; else npm's.
  static std::optional<VersionRange> parse(std::string_view text);

  static VersionRange any();
  static VersionRange exact(const Version& version);
  /// All that start with the numbers of `prefix`: `3.12` gives any `3.12.z`.
  static VersionRange series(const Version& prefix);
  static VersionRange at_least(const Version& lowest);
  /// From `lowest` up to, and without, `limit` and its pre-releases.
  static VersionRange between(const Version& lowest, const Version& limit);

  const std::string& text() const { return text_; }
  /// The same set with another text.
  VersionRange shown_as(std::string text) const;

  VersionRange intersection(const VersionRange& other) const;
  VersionRange united_with(const VersionRange& other) const;
  VersionRange complement() const;

  bool is_empty() const { return cuts_.empty(); }
  bool contains(const Version& version) const;
  bool intersects(const VersionRange& other) const;
  bool is_subset_of(const VersionRange& other) const;
  /// Whether it holds any `X.Y.z` for the `X.Y` of `version`.
  bool admits_minor(const Version& version) const;
  /// The lowest `X.Y` that it admits; nothing if it is empty or has no lower bound.
  std::optional<Version> lowest_minor() const;

  /// The same set, whatever the text.
  bool operator==(const VersionRange& other) const { return cuts_ == other.cuts_; }
  std::size_t hash() const;

  auto fields() { return std::tie(text_, cuts_); }

 private:
  friend class RangeParser;

  /// A place between versions.
  struct Cut {
    enum class Side : std::uint8_t { start, below, above };

    Version version;
    Side side = Side::start;

    std::strong_ordering operator<=>(const Cut& other) const;
    bool operator==(const Cut& other) const { return (*this <=> other) == 0; }
    auto fields() { return std::tie(version, side); }
  };

  static VersionRange from(Version version, Cut::Side side);
  /// PEP 440's `>` and `<`, which leave out the bound's own post- and pre-releases.
  static VersionRange above(Version version);
  static VersionRange below(Version version);
  /// A series with the pre-releases that lead up to it.
  static VersionRange whole_series(const Version& prefix);

  std::string text_;
  /// In rising order. Each enters or leaves the set, and the first enters it.
  std::vector<Cut> cuts_;
};

}  // namespace seamlint
