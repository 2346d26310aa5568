#include "adapters/core/formats/version.h"

#include <gtest/gtest.h>

#include <random>

#include "base/text.h"

namespace seamlint {
namespace {

Version version_of(std::string_view text) { return Version::parse(text).value(); }

TEST(Version, OrdersAndEquatesSpellings) {
  const auto rising = split_words(
      "0.9 1.0.dev1 1.0.0-next.2 1.0.0-next.10 1.0a1.dev1 1.0a1 1.0b2 1.0rc1 1.0 1.0+a 1.0+2 1.0.post1.dev0 "
      "1.0.post1 1.9 1.10 1!0");
  for (std::size_t left = 0; left < rising.size(); ++left) {
    for (std::size_t right = 0; right < rising.size(); ++right) {
      EXPECT_TRUE((version_of(rising[left]) <=> version_of(rising[right])) == (left <=> right))
          << rising[left] << " " << rising[right];
    }
  }
  for (const auto& [left, right] :
       {std::pair{"1.2", "v1.2.0"}, {"1.0.0-rc.1", "1.0.0RC1"}, {"1.0-1", "1.0.post1"}, {"1a.", "1a0"}}) {
    EXPECT_TRUE(version_of(left) == version_of(right)) << left;
    EXPECT_EQ(version_of(left).hash(), version_of(right).hash()) << left;
  }
  for (const char* text : {"", "v", "1.", "3.x", "3.12-slim", "1+", "99999999999999999999"}) {
    EXPECT_FALSE(Version::parse(text)) << text;
  }
}

TEST(VersionRange, FollowsEachDialect) {
  using Parse = std::optional<VersionRange> (*)(std::string_view);
  const std::tuple<Parse, const char*, const char*, const char*> cases[] = {
      {VersionRange::parse_pep440, ">= 3.9, <4", "3.9 3.14", "3.8.9 4.0a1"},
      {VersionRange::parse_pep440, "~=3.9.1,!=3.9.3", "3.9.1 3.9.4", "3.9.3 3.10"},
      {VersionRange::parse_pep440, "==3.*,>3.1,<=3.12", "3.1.1 3.12+x", "3.1.post1 3.12.1"},
      {VersionRange::parse_poetry, "^0.2.3 || ~2 || 4.1", "0.2.9 2.9 4.1.0", "0.3 3 4.1.1"},
      {VersionRange::parse_poetry_python, "3.12", "3.12.7", "3.13"},
      {VersionRange::parse_npm, "14.x || 16 - 18 || >20", "14.2.0 18.9.0 21.0.0", "15.0.0 19.0.0 20.9.0"},
      {VersionRange::parse_npm, ">=1.0.0-0 <=1.2", "1.0.0 1.2.9", "0.9.0 1.3.0"},
      {VersionRange::parse_npm, "^0.0.3 || ~>1.2", "0.0.3 1.2.9", "0.0.4 1.3.0"},
      {VersionRange::parse_npm, "v* <2", "0.1.0", "2.0.0"},
      {VersionRange::parse_poetry, "~=1, !=1.5", "1.0 1.9", "1.5 2.0"},
  };
  for (const auto& [parse, text, inside, outside] : cases) {
    const VersionRange range = parse(text).value();
    for (const auto word : split_words(inside))
      EXPECT_TRUE(range.contains(version_of(word))) << text << " " << word;
    for (const auto word : split_words(outside))
      EXPECT_FALSE(range.contains(version_of(word))) << text << " " << word;
  }
  for (const char* text : {"3.9", "^3.9", "~=3", ">=", "=>3"})
    EXPECT_FALSE(VersionRange::parse_pep440(text)) << text;
  EXPECT_EQ(VersionRange::parse_pep440(">=3.0,!=3.0.*,!=3.1.*")->lowest_minor()->text(), "3.2");
  EXPECT_FALSE(VersionRange::parse_pep440("<3.12")->admits_minor(version_of("3.12")));
  EXPECT_TRUE(VersionRange::series(version_of("3.9")).is_subset_of(*VersionRange::parse(">=3.9")));
}

TEST(VersionRange, ObeysTheLawsOfSets) {
  std::mt19937 random(2);
  const auto pick = [&](std::string_view choices) {
    const auto pieces = split(choices, ' ');
    return std::string(pieces[random() % pieces.size()]);
  };
  const auto some_version = [&] { return pick("1.0 1.1 1.2 2.0 1.1.1") + pick("  rc1 .post1 .dev0"); };
  const auto some_clause = [&] { return pick("< <= > >= == != ^ ~ ~=") + some_version(); };
  const auto some_range = [&] {
    return VersionRange::parse_poetry(some_clause() + pick(", ||") + some_clause()).value();
  };
  for (int round = 0; round < 500; ++round) {
    const VersionRange left = some_range();
    const VersionRange right = some_range();
    const Version version = version_of(some_version());
    SCOPED_TRACE(left.text() + " and " + right.text() + " at " + version.text());
    EXPECT_EQ(left.intersection(right).contains(version), left.contains(version) && right.contains(version));
    EXPECT_EQ(left.united_with(right).contains(version), left.contains(version) || right.contains(version));
    EXPECT_NE(left.complement().contains(version), left.contains(version));
    EXPECT_EQ(left.is_subset_of(right), left.intersection(right) == left);
    EXPECT_EQ(left.intersection(right).hash(), right.intersection(left).hash());
  }
}

}  // namespace
}  // namespace seamlint
