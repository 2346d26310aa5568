#include "adapters/core/repo/declared_submodules.h"

#include <string>

#include "base/text.h"

namespace seamlint {

DeclaredSubmodules::DeclaredSubmodules(const Repo& repo) {
  const File* file = repo.find(".gitmodules");
  if (file == nullptr) return;
  for (const std::string_view line : split_lines(file->text())) {
    const std::string_view path = without_suffix(trim(after(line, "=")), "/");
    if (trim(before(line, "=")) == "path" && repo.files_under(path).empty()) paths.insert(path);
  }
}

bool DeclaredSubmodules::has_one_below(std::string_view directory) const {
  const std::string prefix = std::string(directory) + '/';
  const auto next = paths.lower_bound(prefix);
  return next != paths.end() && next->starts_with(prefix);
}

}  // namespace seamlint
