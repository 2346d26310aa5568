#include "adapters/sources/manifest/python/tool_files.h"

#include "adapters/sources/manifest/python/lock.h"
#include "adapters/sources/manifest/python/requirement.h"

namespace seamlint::manifest {

std::vector<ToolFile> python_tool_files(const Repo& repo) {
  std::vector<ToolFile> files;
  for (const std::string_view name : {"poetry.lock", "uv.lock"}) {
    for (const File* file : repo.files_named(name)) {
      if (!file->is_linted()) continue;
      const auto& lock = file->get<PythonLock>();
      files.push_back(ToolFile::of(*file, name_of(lock.tool), lock.problem));
    }
  }
  for (const RequirementsFile* list : requirements_files(repo)) {
    // The name alone does not show that other bytes were meant for pip.
    if (list->file->is_readable())
      files.push_back(ToolFile::of(*list->file, "pip", find_conflict(*list->file)));
  }
  return files;
}

}  // namespace seamlint::manifest
