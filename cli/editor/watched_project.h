#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <set>
#include <span>
#include <vector>

#include "cli/driver/live/live_project.h"
#include "cli/editor/folder_watcher.h"

namespace seamlint::editor {

/// A project that follows what happens on disk.
class WatchedProject {
 public:
  WatchedProject(const driver::ProjectOptions& options, const driver::CheckRequest& request);

  driver::LiveProject& live() { return live_; }
  int descriptor() const { return watcher_.descriptor(); }

  /// Tells the project what has happened on disk.
  void take_changes();
  /// As `LiveProject::check`. Whatever becomes of it, a later change is seen.
  driver::Report check(std::function<bool()> is_outdated = {});

 private:
  void watch_project();
  std::set<std::filesystem::path> folders_of(const driver::Project& project) const;

  driver::LiveProject live_;
  FolderWatcher watcher_;
  /// What the run writes itself, which would start the next one.
  std::vector<std::filesystem::path> own_files_;
  /// Empty outside git.
  std::filesystem::path git_folder_;
  std::size_t watched_start_ = 0;
};

/// Whether one of them can be read within that time. Below zero, it waits for as long as it takes.
bool wait_for_input(std::span<const int> descriptors, std::chrono::milliseconds limit);

}  // namespace seamlint::editor
