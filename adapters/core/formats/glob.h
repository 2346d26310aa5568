#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seamlint {

enum class GlobDialect : std::uint8_t {
  /// `*` and `?` stop at `/`, a `**` component spans directories; `[a-z]`, `[!a]`, `{a,b}` and `\`.
  plain,
  /// As `fnmatch` on a name: `*` and `?` also match `/`; no braces.
  name,
  /// Without a `/` before its end it matches at any depth; a trailing `/` wants a directory.
  gitignore,
  /// Always anchored, and cleaned of `./`, `..` and outer slashes; `[^a]` matches `/`. Also for `COPY`.
  dockerignore,
  /// `paths` and `branches` filters: `?` and `+` repeat the previous character, and any `**` crosses `/`.
  github,
  /// `changes` and `exists`: as `plain`, but only `**/` spans directories.
  gitlab,
  /// As `gitignore` without classes, and `docs/*` does not reach into subdirectories.
  codeowners,
  /// GitLab's CODEOWNERS, where only a leading `/` anchors.
  gitlab_codeowners,
  /// The members of a Cargo or uv workspace: as `plain`, without braces, `\` and `[^a]`.
  workspace,
  /// The `exclude` of a uv workspace: as `workspace`, but `*` and `?` also match `/`.
  uv_exclude,
};

/// A pattern for paths. Matching takes time in proportion to pattern times path at worst.
class Glob {
 public:
  /// A leading `!` is the caller's business. An unclosed `[` or `{` stands for itself.
  explicit Glob(std::string_view pattern, GlobDialect dialect = GlobDialect::plain);
  /// The plain dialect; nothing for an empty pattern.
  static std::optional<Glob> parse(std::string_view pattern);

  const std::string& text() const { return text_; }

  /// Whether it matches the whole path.
  bool matches(std::string_view path, bool is_directory = false) const;
  /// Whether it matches the path or a directory above it, as ignore files and CODEOWNERS do.
  bool covers(std::string_view path, bool is_directory = false) const;

  /// What every matching path starts with; it need not end at a `/`.
  const std::string& literal_prefix() const { return prefix_; }
  /// Whether it matches `literal_prefix()` and nothing else.
  bool is_literal() const { return steps_.empty(); }
  /// Whether it has a form that its tool may read otherwise, so that a match proves nothing: `***`, `[]a]`,
  /// `[b-a]`, an unclosed `[` or `{`, a last `\` or `**/`, `**` beside a brace, and Docker's `\d`, `[*]` and
  /// `..`.
  bool is_odd() const { return is_odd_; }

 private:
  friend class GlobCompiler;

  /// A state of the automaton for what follows the prefix.
  struct Step {
    enum class Kind : std::uint8_t { character, in_name, any, set, fork, jump };

    Kind kind;
    /// The code point, the index of the set, or the step to go to.
    std::uint32_t value = 0;
  };

  struct Set {
    bool is_negated = false;
    bool may_match_slash = false;
    /// Pairs of first and last.
    std::u32string ranges;
  };

  bool accepts(const Step& step, char32_t character) const;
  bool run(std::string_view path, bool whole_counts, bool parents_count) const;

  std::string text_;
  std::string prefix_;
  /// Literal text that every match holds after the prefix, which rules out most paths at once.
  std::string needle_;
  std::vector<Step> steps_;
  std::vector<Set> sets_;
  bool wants_directory_ = false;
  bool covers_contents_ = true;
  bool is_odd_ = false;
};

/// Whether `text` holds `*`, `?` or `[`.
bool has_wildcard(std::string_view text);

/// The rules of a `.gitignore` or `.dockerignore` file. Paths are relative to the directory that it serves.
class IgnoreList {
 public:
  struct Rule {
    Glob glob;
    bool is_negated = false;
    std::uint32_t line = 0;
  };

  IgnoreList() = default;
  /// `dialect` is `gitignore` or `dockerignore`. An odd rule of Docker's is taken to keep all that it may.
  IgnoreList(std::string_view text, GlobDialect dialect);

  /// The last rule that fits: for git, this very path, so that nested files can be combined from it.
  const Rule* last_match(std::string_view path, bool is_directory = false) const;
  /// The rule that leaves `path` out. Docker's `!` restores a path below an excluded directory; git's cannot.
  const Rule* excluding_rule(std::string_view path, bool is_directory = false) const;
  bool ignores(std::string_view path, bool is_directory = false) const {
    return excluding_rule(path, is_directory) != nullptr;
  }

  const std::vector<Rule>& rules() const { return rules_; }

 private:
  std::vector<Rule> rules_;
  GlobDialect dialect_ = GlobDialect::gitignore;
};

}  // namespace seamlint
