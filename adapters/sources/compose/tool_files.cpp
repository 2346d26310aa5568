#include "adapters/sources/compose/tool_files.h"

#include "adapters/core/formats/regex.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/compose/model.h"
#include "base/lists.h"
#include "base/path.h"

namespace seamlint::compose {
namespace {

/// Other tools have files with names such as `composer.yml` and `compose-rules.yaml`.
bool is_for_compose(const File& file) {
  static const Regex own_name(R"((docker-compose.*|compose(\.override)?)\.ya?ml)");
  static const Regex services(R"((?m)^services:)");
  return own_name.matches_whole(file_name(file.path())) || services.is_found_in(file.text());
}

}  // namespace

std::vector<ToolFile> tool_files(const Repo& repo) {
  const auto& model = repo.get<Model>();
  std::vector<ToolFile> files;
  std::vector<const File*> variable_files;
  for (const File* file : model.files) {
    if (!is_for_compose(*file)) continue;
    files.push_back(ToolFile::of(*file, "Compose", yaml_of(*file), RepeatedKeys::rejected));
    variable_files.push_back(repo.find(join_path(parent_path(file->path()), ".env")));
  }
  for (const Service* service : model.services) {
    for (const EnvironmentFile& source : service->environment_files) {
      if (!source.is_raw) variable_files.push_back(source.file);
    }
  }
  sort_unique(variable_files);
  for (const File* file : variable_files) {
    if (file != nullptr)
      files.push_back(ToolFile::of(*file, "Compose", dotenv_of(*file), RepeatedKeys::last_wins));
  }
  return files;
}

}  // namespace seamlint::compose
