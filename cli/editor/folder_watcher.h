#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>

namespace seamlint::editor {

/// Tells what happens directly in a set of folders. It starts no thread.
class FolderWatcher {
 public:
  /// Throws `Error` if the system cannot watch at all.
  FolderWatcher();
  ~FolderWatcher();
  FolderWatcher(const FolderWatcher&) = delete;
  FolderWatcher& operator=(const FolderWatcher&) = delete;

  /// Watches just these from now on, and says whether one of them is new.
  bool watch(const std::set<std::filesystem::path>& folders);
  /// Why some folder is not watched; empty if all are.
  const std::string& problem() const;

  /// It can be read when there are changes.
  int descriptor() const;

  struct Changes {
    std::set<std::filesystem::path> paths;
    /// False if there were so many that the system may have dropped some.
    bool is_complete = true;
  };
  /// It does not wait.
  Changes take_changes();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace seamlint::editor
