#include "adapters/sources/java/project.h"

#include "base/path.h"
#include "base/text.h"

namespace seamlint::java {

const Project* project_that_writes(const Repo& repo, std::string_view path) {
  const std::string_view folder = parent_path(path);
  if (file_name(folder) == "target") return maven_project_in(repo, parent_path(folder));
  if (file_name(folder) != "libs" || file_name(parent_path(folder)) != "build") return nullptr;
  return gradle_project_in(repo, parent_path(parent_path(folder)));
}

std::optional<std::int64_t> release_number(std::string_view text) {
  return parse_integer(before(without_prefix(text, "1."), "."));
}

}  // namespace seamlint::java
