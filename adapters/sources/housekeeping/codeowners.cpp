#include "adapters/sources/housekeeping/codeowners.h"

#include <algorithm>

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/declared_submodules.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::housekeeping {
namespace {

const File* first_codeowners(const Repo& repo, std::initializer_list<std::string_view> directories) {
  for (const std::string_view directory : directories) {
    if (const File* file = repo.find(join_path(directory, "CODEOWNERS"))) return file;
  }
  return nullptr;
}

/// Only GitLab has sections: `[Docs]`, or `^[Docs][2] @team`.
bool is_for_gitlab(const File& file) {
  static const Regex section(R"((?m)^\^?\[[^\]\n]+\](\[\d+\])?(\s|$))");
  return parent_path(file.path()) == ".gitlab" || file.repo().find(".gitlab-ci.yml") != nullptr ||
         section.is_found_in(file.text());
}

/// Up to the first space that no backslash escapes.
std::string_view leading_pattern(std::string_view line) {
  std::size_t length = 0;
  while (length < line.size() && !is_space(line[length])) length += line[length] == '\\' ? 2 : 1;
  return line.substr(0, length);
}

/// Comments, and GitLab's sections and exclusions.
bool is_no_rule(std::string_view line) {
  return line.empty() || contains("#[!", line.substr(0, 1)) || line.starts_with("^[");
}

/// A path that the pattern would match.
std::optional<std::string> sample_path(std::string_view pattern) {
  const std::string path = replace_all(replace_all(replace_all(pattern, "**/", ""), "*", "x"), "\\", "");
  return resolve_path("", "./" + path);
}

/// A submodule counts, since its owners review each move to another commit.
bool covers_any_file(const Glob& pattern, const Repo& repo) {
  const std::string& prefix = pattern.literal_prefix();
  const auto entries = repo.tree().entries();
  for (auto entry = std::ranges::lower_bound(entries, prefix, {}, &TreeEntry::path);
       entry != entries.end() && entry->path.starts_with(prefix); ++entry) {
    if (pattern.covers(entry->path, entry->kind == TreeEntry::Kind::submodule)) return true;
  }
  return std::ranges::any_of(repo.get<DeclaredSubmodules>().paths,
                             [&](std::string_view path) { return pattern.covers(path, true); });
}

}  // namespace

Truth OwnerRule::matches_a_file() const {
  const Repo& repo = repo_of(span);
  if (covers_any_file(pattern, repo)) return Truth::yes;
  // Hosts differ from git, and from each other, on `docs/*` and `[a-z]`.
  if (pattern.is_odd() || covers_any_file(Glob(pattern.text(), GlobDialect::gitignore), repo))
    return Truth::unknown;
  const auto sample = sample_path(pattern.text());
  if (!sample) return Truth::no;
  const bool is_hidden =
      repo.is_in_submodule(*sample) || repo.git_ignores(*sample) || repo.git_ignores(join_path(*sample, "x"));
  return is_hidden ? Truth::unknown : Truth::no;
}

CodeOwners::CodeOwners(const Repo& repo) {
  const File* on_github = first_codeowners(repo, {".github", "", "docs"});
  const File* on_gitlab = first_codeowners(repo, {"", "docs", ".gitlab"});
  if (on_gitlab != nullptr && !is_for_gitlab(*on_gitlab)) on_gitlab = nullptr;
  if (on_github != nullptr && on_github != on_gitlab) read(*on_github, GlobDialect::codeowners);
  if (on_gitlab != nullptr) read(*on_gitlab, GlobDialect::gitlab_codeowners);
}

void CodeOwners::read(const File& file, GlobDialect dialect) {
  for (const std::string_view written : split_lines(file.text())) {
    const std::string_view line = trim(written);
    if (is_no_rule(line)) continue;
    const std::string_view pattern = leading_pattern(line);
    const auto owners = split_words(before(line.substr(pattern.size()), "#"));
    rules.push_back({Glob(pattern, dialect), {owners.begin(), owners.end()}, file.span_of(pattern)});
  }
}

}  // namespace seamlint::housekeeping
