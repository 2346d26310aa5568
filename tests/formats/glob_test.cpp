#include "adapters/core/formats/glob.h"

#include <gtest/gtest.h>

#include <random>

#include "adapters/core/formats/regex.h"
#include "base/text.h"

namespace seamlint {
namespace {

TEST(Glob, FollowsEachDialect) {
  using enum GlobDialect;
  const std::tuple<GlobDialect, const char*, const char*, const char*> cases[] = {
      {plain, "src/**/*.{h,c{,pp}}", "src/a.h src/b/c.cpp src/a.c", "a.h src/a.cp"},
      {plain, "?[!a-c][[:digit:]]\\*{[", "éd1*{[", "éa1*{[ /d1*{["},
      {name, "a*", "a/b", "b/a"},
      {gitignore, "build/", "build/a x/build/a", "build"},
      {gitignore, "a/b", "a/b a/b/c", "x/a/b a/bc"},
      {gitignore, "[b-a][[:print:]][![:blank:]]", "b1c", "a1c b1"},
      {gitignore, "a**/b", "ab a/c/b", "c/ab"},
      {workspace, "[b-ac]", "c", "a b"},
      {dockerignore, "a /", "a", "b"},
      {dockerignore, "/./*.md", "a.md", "docs/a.md"},
      {dockerignore, "a[^b][!c]", "a/c ac!", "abc a/d"},
      {gitlab, "[[:digit:]]", "d]", "1"},
      {dockerignore, "**.go", "a.go b/a.go", "a.g"},
      {github, "**.jsx?", "a.js b/a.jsx", "a.jsxx"},
      {github, "v[0-9]+", "v1 v12", "v v1a"},
      {github, "src/**/a-*.c", "src/a-1.c src/b/c/a-2.c", "a-1.c src/b-a-1.c"},
      {github, "**/*lib/**", "lib/a b/c/mylib/d/e", "libs/a"},
      {gitlab, "**/{a,b/*}.c", "a.c .d/a.c d/b/.e.c", "da.c b/d/e.c"},
      {workspace, "{a,b}/[^c]\\", "{a,b}/^\\ {a,b}/c\\", "a/d\\ {a,b}/d\\"},
      {uv_exclude, "a/**/b*c", "a/bc a/d/b/c", "abc"},
      {gitlab_codeowners, "a/b", "x/a/b", "xa/b"},
      {codeowners, "docs/*", "docs/a", "docs/a/b x/docs/a"},
  };
  for (const auto& [dialect, pattern, inside, outside] : cases) {
    const Glob glob(pattern, dialect);
    for (const auto path : split_words(inside)) EXPECT_TRUE(glob.covers(path)) << pattern << " " << path;
    for (const auto path : split_words(outside)) EXPECT_FALSE(glob.covers(path)) << pattern << " " << path;
  }
  EXPECT_FALSE(Glob("a/**", gitlab).matches("a/b/c"));
  EXPECT_EQ(Glob("src/a*.py").literal_prefix(), "src/a");
  EXPECT_FALSE(Glob(replace_all(std::string(60, '*'), "*", "{*a,a}") + "[b]").matches(std::string(200, 'a')));
}

TEST(Glob, OnlyDockerRestoresBelowAnExcludedDirectory) {
  const std::string_view rules = "# c\nout\n!out/keep\n";
  EXPECT_TRUE(IgnoreList(rules, GlobDialect::gitignore).ignores("out/keep"));
  const IgnoreList docker(rules, GlobDialect::dockerignore);
  EXPECT_FALSE(docker.ignores("out/keep/a"));
  EXPECT_EQ(docker.excluding_rule("out/other")->line, 2U);
}

TEST(Glob, KnowsTheFormsThatMatchersDisagreeOn) {
  for (const auto pattern : split_words("***/a []a] [b-a] [a {a a\\ a/**/ {a,**}/b")) {
    EXPECT_TRUE(Glob(pattern, GlobDialect::gitlab).is_odd()) << pattern;
  }
  EXPECT_FALSE(Glob("{a,b}/**/[a-c]\\d*.{h,c}", GlobDialect::gitlab).is_odd());
  EXPECT_FALSE(IgnoreList("\\a\n***b", GlobDialect::dockerignore).ignores("a"));
  EXPECT_FALSE(IgnoreList("*\n!\\d", GlobDialect::dockerignore).ignores("1"));
}

TEST(Glob, AgreesWithARegularExpression) {
  const std::pair<const char*, const char*> tokens[] = {
      {"a", "a"},    {"é", "é"},          {"/", "/"},        {"*a", "[^/]*a"},
      {"?", "[^/]"}, {"/**/", "/(.*/)?"}, {"[!a]", "[^a/]"}, {"{a,éb,}", "(a|éb|)"}};
  const char* letters[] = {"a", "a", "b", "é", "/"};
  std::mt19937 random(3);
  for (int round = 0; round < 500; ++round) {
    std::string pattern;
    std::string expression;
    for (auto count = 1 + random() % 4; count > 0; --count) {
      const auto& token = tokens[random() % std::size(tokens)];
      pattern += token.first;
      expression += token.second;
    }
    const Glob glob(pattern);
    const Regex regex(expression);
    for (int attempt = 0; attempt < 40; ++attempt) {
      std::string path;
      for (auto count = random() % 6; count > 0; --count) path += letters[random() % std::size(letters)];
      EXPECT_EQ(glob.matches(path), regex.matches_whole(path)) << pattern << " " << path;
    }
  }
}

}  // namespace
}  // namespace seamlint
