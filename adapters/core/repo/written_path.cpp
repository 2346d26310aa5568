#include "adapters/core/repo/written_path.h"

#include "base/path.h"

namespace seamlint {

WrittenPath WrittenPath::from(Span span, std::string_view text, std::string_view directory) {
  return {span, std::string(text), resolve_path(directory, text)};
}

Truth WrittenPath::exists() const { return path ? repo_of(span).exists(*path) : Truth::unknown; }

Truth WrittenPath::is_directory() const {
  return exists() == Truth::yes ? truth(repo_of(span).has_directory(*path)) : exists();
}

Truth WrittenPath::is_ignored() const {
  return path ? truth(repo_of(span).git_ignores(*path)) : Truth::unknown;
}

Fact<const File*> WrittenPath::target() const {
  if (const File* file = path ? repo_of(span).find(*path) : nullptr) return file;
  if (exists() == Truth::unknown) return unknown;
  return std::nullopt;
}

std::string_view first_absent_part(const Repo& repo, std::string_view path) {
  while (!parent_path(path).empty() && !repo.has_directory(parent_path(path))) path = parent_path(path);
  return path;
}

}  // namespace seamlint
