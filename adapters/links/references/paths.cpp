#include "adapters/links/references/paths.h"

#include <algorithm>
#include <array>

#include "adapters/links/imports/tsconfig.h"
#include "adapters/sources/git/removals.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

Truth look_up(const Repo& repo, const std::string& path) {
  if (path.empty()) return Truth::yes;
  const Truth found = repo.exists(path);
  // An ignore rule for a folder fits only what lies in it.
  return found == Truth::no && imports::is_build_output(repo, join_path(path, "file")) ? Truth::unknown
                                                                                       : found;
}

}  // namespace

std::string_view name_of(PathReference::Need need) {
  return std::array{"required", "listed", "optional"}.at(static_cast<std::size_t>(need));
}

Truth PathReference::exists() const {
  return found.get([&] {
    if (settled || !path) return settled.value_or(Truth::unknown);
    const Repo& repo = repo_of(span);
    const Truth start = look_up(repo, *path);
    // What git once tracked is a source, whatever its folder is called.
    if (start == Truth::unknown && need == Need::required && repo.exists(*path) == Truth::no &&
        git::removal_of(repo, *path))
      return Truth::no;
    if (!glob || start != Truth::yes) return start;
    if (std::ranges::any_of(repo.files_under(*path),
                            [&](const File* file) { return glob->covers(file->path()); }))
      return Truth::yes;
    const bool may_match = glob->is_odd() || glob->text().find_first_of("()") != std::string::npos ||
                           repo.is_in_submodule(*path) ||
                           repo.git_ignores(replace_all(glob->text(), "*", "x"));
    return may_match ? Truth::unknown : Truth::no;
  });
}

Fact<commands::Absence> PathReference::absence() const {
  if (!path) return unknown;
  return path->empty() ? std::nullopt : commands::absence_of(repo_of(span), *path);
}

Truth PathList::has_match() const {
  return matched.get([&] {
    Truth any = Truth::no;
    for (auto next = references.begin(); next != references.end() && any != Truth::yes; ++next)
      any = either(any, next->exists());
    return any;
  });
}

PathReference& PathList::add(const manifest::StatedText& written, std::string_view base,
                             PathReference::Need need, std::optional<GlobDialect> dialect) {
  PathReference& reference = references.emplace_back(PathReference{this, written.span, written.value, need});
  std::string text = written.value;
  if (dialect == GlobDialect::gitignore) {
    const bool is_anchored = contains(without_suffix(text, "/"), "/");
    text = fmt::format("{}{}", is_anchored ? "" : "**/", without_prefix(text, "/"));
  }
  reference.path = text.find_first_of("$\\") == std::string::npos ? resolve_path(base, text) : std::nullopt;
  if (!reference.path || !dialect || text.find_first_of("*?[{(") == std::string::npos) return reference;

  // A member pattern may wait for its first match.
  if (need == PathReference::Need::required) reference.need = PathReference::Need::optional;
  reference.glob.emplace(*reference.path, dialect == GlobDialect::gitignore ? GlobDialect::plain : *dialect);
  reference.path =
      std::string(parent_path(reference.path->substr(0, reference.path->find_first_of("*?[{("))));
  return reference;
}

}  // namespace seamlint::references
