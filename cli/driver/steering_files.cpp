#include "cli/driver/steering_files.h"

#include "adapters/core/tree/git_location.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/files.h"

namespace seamlint::driver {

bool is_bare_repository(const std::filesystem::path& root) {
  if (!exists(root / "HEAD")) return false;
  const std::optional<GitLocation> location = locate_git(root);
  return location && location->top == root && location->git_directory == root;
}

SteeringFiles::SteeringFiles(std::filesystem::path root) : root_(std::move(root)) {
  prefers_disk_ = !is_bare_repository(root_);
  if (prefers_disk_) {
    const std::optional<GitLocation> location = locate_git(root_);
    if (!location || !has_sparse_patterns(*location)) return;
  }
  workspace_ = std::make_unique<Workspace>(root_, WorkspaceOptions());
  stored_ = prefers_disk_ ? &workspace_->work_tree() : &workspace_->revision("HEAD");
}

SteeringFiles::SteeringFiles(std::filesystem::path root, const Repo& revision)
    : root_(std::move(root)), stored_(&revision), prefers_disk_(false) {}

bool SteeringFiles::looks_on_disk(const std::string& path) const {
  if (prefers_disk_) return exists(root_ / path);
  return exists(root_ / path) && (stored_->exists(path) == Truth::unknown || stored_->is_in_submodule(path));
}

std::unique_ptr<const Source> SteeringFiles::read(const std::string& path) const {
  if (looks_on_disk(path)) return read_inside(root_, path);
  const File* file = stored_ != nullptr ? stored_->find(path) : nullptr;
  if (file == nullptr) return nullptr;
  if (!file->text_if_readable()) {
    throw Error(fmt::format("`{}` is not checked out, and git's copy cannot be read", path),
                "add it to the sparse checkout");
  }
  return std::make_unique<TextSource>(path, std::string(file->text()));
}

bool SteeringFiles::has_folder(const std::string& folder) const {
  return (looks_on_disk(folder) && is_directory(root_ / folder)) ||
         (stored_ != nullptr && stored_->has_directory(folder));
}

std::vector<std::string> SteeringFiles::below(const std::string& folder, std::string_view extension) const {
  std::vector<std::string> paths;
  if (looks_on_disk(folder)) {
    for (const std::filesystem::path& file : find_files(root_ / folder, extension))
      paths.push_back(file.lexically_relative(root_ / folder).generic_string());
  }
  if (stored_ != nullptr) {
    for (const File* file : stored_->files_under(folder)) {
      if (file->path().ends_with(extension)) paths.emplace_back(relative_path(file->path(), folder));
    }
  }
  sort_unique(paths);
  return paths;
}

}  // namespace seamlint::driver
