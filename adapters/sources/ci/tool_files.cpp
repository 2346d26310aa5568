#include "adapters/sources/ci/tool_files.h"

#include "adapters/core/repo/documents.h"
#include "adapters/sources/ci/model.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {

std::vector<ToolFile> tool_files(const Repo& repo) {
  std::vector<ToolFile> files;
  for (const File* file : repo.get<Model>().files) {
    const bool is_for_github = parent_path(file->path()) == ".github/workflows" ||
                               is_one_of(file_name(file->path()), {"action.yml", "action.yaml"});
    files.push_back(is_for_github
                        ? ToolFile::of(*file, "GitHub Actions", yaml_of(*file), RepeatedKeys::rejected)
                        : ToolFile::of(*file, "GitLab", yaml_of(*file), RepeatedKeys::last_wins));
  }
  return files;
}

}  // namespace seamlint::ci
