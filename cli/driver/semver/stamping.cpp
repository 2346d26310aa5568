#include "cli/driver/semver/stamping.h"

#include <algorithm>
#include <iterator>

#include "adapters/core/repo/changes.h"
#include "adapters/core/repo/roles.h"
#include "adapters/core/repo/workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

struct Uncommitted {
  explicit Uncommitted(const Repo& repo)
      : changes(changed_files(&repo.workspace().at_commit(*repo.workspace().commit_of(repo), "HEAD"), repo)) {
  }

  std::vector<ChangedFile> changes;
};

bool is_code(std::string_view path) {
  path = without_suffix(path, ".in");
  return is_one_of(extension(path),
                   {".py", ".pyi", ".pyx", ".rs", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx",
                    ".h++", ".inl", ".ipp", ".inc", ".def", ".map", ".cmake"}) ||
         is_one_of(file_name(path),
                   {"pyproject.toml", "setup.cfg", "py.typed", "Cargo.toml", "CMakeLists.txt", "meson.build",
                    "configure.ac", "Makefile.am", "Makefile"});
}

bool has_stamp_word(std::string_view text) {
  const std::string lower = to_lower(text);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"version", "commit", "revision", "sha", "date", "build",
                                              "release", "stamp", "about"},
      [&](std::string_view word) { return contains(lower, word); });
}

/// A comment, or a plain value that is the version or is named like a stamp.
bool is_stamp_line(std::string_view line, std::string_view version) {
  if (line.starts_with("# ") || line.starts_with("//") || line.starts_with("/*") || line.starts_with("* "))
    return true;
  if (line.starts_with("#define") || line.starts_with("set(") || line.starts_with("project(") ||
      line.starts_with("AC_INIT") || line.starts_with("VERSION") || line.starts_with("version") ||
      line.starts_with("dynamic")) {
    return contains(line, version) || has_stamp_word(line);
  }
  const std::string_view name = before(line, "=");
  return name != line && !contains(name, "(") && (contains(line, version) || has_stamp_word(name));
}

std::vector<std::string_view> sorted_lines(const File& file) {
  std::vector<std::string_view> lines = split_lines(file.text());
  std::ranges::transform(lines, lines.begin(), trim);
  std::erase(lines, "");
  std::ranges::sort(lines);
  return lines;
}

bool is_stamped(const File& before, const File& now, std::string_view version) {
  // Tools such as setuptools-scm write such a file anew.
  const bool is_rewritten = has_stamp_word(file_name(now.path())) && contains(now.text(), version) &&
                            !contains(before.text(), version);
  if (is_rewritten) return true;
  const std::vector<std::string_view> old_lines = sorted_lines(before);
  const std::vector<std::string_view> new_lines = sorted_lines(now);
  std::vector<std::string_view> differing;
  std::ranges::set_symmetric_difference(old_lines, new_lines, std::back_inserter(differing));
  // With no line of its own, the edit has moved or indented some.
  return !differing.empty() && new_lines.size() >= old_lines.size() &&
         std::ranges::all_of(differing, [&](std::string_view line) { return is_stamp_line(line, version); });
}

}  // namespace

bool has_edited_code(const Repo& repo, std::string_view directory, const Version& version) {
  return std::ranges::any_of(repo.get<Uncommitted>().changes, [&](const ChangedFile& change) {
    if (change.old_file == nullptr || !is_within(change.path(), directory) || !is_code(change.path()) ||
        role_of(repo, parent_path(change.path())) != role_of(repo, directory)) {
      return false;
    }
    return change.new_file == nullptr ||
           !is_stamped(*change.old_file, *change.new_file, version.base().text());
  });
}

}  // namespace seamlint::driver
