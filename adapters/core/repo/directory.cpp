#include "adapters/core/repo/directory.h"

#include "base/path.h"

namespace seamlint {

Directories::Directories(const Repo& repo) {
  add(repo, {});
  for (const File* file : repo.files()) add(repo, parent_path(file->path())).files.push_back(file);
}

Directory& Directories::add(const Repo& repo, std::string_view path) {
  const auto [place, is_new] = by_path_.try_emplace(path, repo, path);
  if (is_new && !path.empty()) {
    Directory& parent = add(repo, parent_path(path));
    parent.directories.push_back(&place->second);
    place->second.parent = &parent;
  }
  return place->second;
}

const Directory* Directories::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? &found->second : nullptr;
}

}  // namespace seamlint
