#include "cli/editor/watched_project.h"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <utility>
#include <vector>

#include "adapters/core/tree/git_location.h"
#include "base/disk.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::editor {
namespace {

namespace fs = std::filesystem;

/// Adds `folder`, and those below it for which `enters` holds. It follows no symlink.
void add_folders(std::set<fs::path>& found, const fs::path& folder,
                 const std::function<bool(const fs::path&)>& enters) {
  found.insert(folder);
  std::error_code gone;
  for (fs::directory_iterator item(folder, gone); item != fs::directory_iterator(); item.increment(gone)) {
    if (!item->is_symlink(gone) && item->is_directory(gone) && enters(item->path()))
      add_folders(found, item->path(), enters);
  }
}

void add_all_folders(std::set<fs::path>& found, const fs::path& folder) {
  add_folders(found, folder, [](const fs::path& path) { return path.filename() != ".git"; });
}

fs::path git_folder_of(const fs::path& root) {
  const std::optional<GitLocation> location = locate_git(root);
  if (!location || is_directory(location->git_directory))
    return location ? location->git_directory : fs::path();
  const std::string pointer = read_file(location->git_directory);
  return weakly_canonical(location->top / trim(after(pointer, "gitdir:")));
}

}  // namespace

WatchedProject::WatchedProject(const driver::ProjectOptions& options, const driver::CheckRequest& request)
    : live_(options, request), own_files_{"/dev/stdout", "/dev/stderr"} {
  add_all(own_files_, options.destinations);
  std::error_code unresolved;
  for (fs::path& path : own_files_) path = weakly_canonical(absolute(path), unresolved);
  std::erase(own_files_, fs::path());
}

void WatchedProject::take_changes() {
  const FolderWatcher::Changes changes = watcher_.take_changes();
  if (!changes.is_complete) live_.start_anew();
  for (const fs::path& path : changes.paths) {
    if (std::ranges::any_of(own_files_,
                            [&](const fs::path& own) { return is_within(path.native(), own.native()); }))
      continue;
    if (!git_folder_.empty() && is_within(path.native(), git_folder_.native())) {
      const std::string_view name = relative_path(path.native(), git_folder_.native());
      const bool is_reference = name.starts_with("refs/") && !name.ends_with(".lock");
      if (is_reference || is_one_of(name, {"HEAD", "index", "packed-refs", "shallow", "info/exclude"}))
        live_.start_anew();
    } else if (is_within(path.native(), live_.root().native())) {
      live_.changed_on_disk(std::string(relative_path(path.native(), live_.root().native())));
    } else {
      live_.start_anew();
    }
  }
}

driver::Report WatchedProject::check(std::function<bool()> is_outdated) {
  try {
    watch_project();
  } catch (const Error&) {
    // With broken settings there is no project, but they will be mended.
    std::set<fs::path> steering = {live_.root()};
    add_all_folders(steering, live_.root() / parent_path(driver::own_lints_folder));
    if (watched_start_ == 0) watcher_.watch(steering);
    throw;
  }
  driver::Report report = live_.check(std::move(is_outdated));
  if (!watcher_.problem().empty()) report.notices.push_back({.message = watcher_.problem()});
  return report;
}

void WatchedProject::watch_project() {
  // What happened in a folder between its listing and its watch is missed, so it is listed again. A program
  // that keeps making folders must not hold up the check.
  for (int round = 0; round < 3; ++round) {
    const driver::Project& project = live_.project();
    if (std::exchange(watched_start_, live_.starts()) == live_.starts()) return;
    git_folder_ = git_folder_of(project.root());
    if (!watcher_.watch(folders_of(project))) return;
    live_.start_anew();
  }
}

std::set<fs::path> WatchedProject::folders_of(const driver::Project& project) const {
  const Repo& repo = project.workspace().work_tree();
  std::set<fs::path> found;
  add_folders(found, project.root(), [&](const fs::path& folder) {
    const std::string_view path = relative_path(folder.native(), project.root().native());
    if (repo.tree().has_directory(path)) return true;
    // It holds no file yet, or only ignored ones.
    std::error_code absent;
    return folder.filename() != ".git" && !repo.git_ignores(path) && !exists(folder / ".git", absent) &&
           !exists(folder / ".gitignore", absent);
  });
  add_all_folders(found, project.root() / parent_path(driver::own_lints_folder));
  for (const driver::Written& folder : project.settings().lint_folders)
    add_all_folders(found, weakly_canonical(project.root() / folder.text));
  for (const std::string& folder : project.options().lint_folders)
    add_all_folders(found, fs::weakly_canonical(folder));
  if (!git_folder_.empty()) {
    found.insert({git_folder_, git_folder_ / "info"});
    add_all_folders(found, git_folder_ / "refs");
  }
  return found;
}

bool wait_for_input(std::span<const int> descriptors, std::chrono::milliseconds limit) {
  std::vector<pollfd> polled;
  for (const int descriptor : descriptors) polled.push_back({descriptor, POLLIN, 0});
  int ready = 0;
  do {
    ready = ::poll(polled.data(), polled.size(), static_cast<int>(limit.count()));
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

}  // namespace seamlint::editor
