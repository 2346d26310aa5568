#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "cli/driver/check.h"

namespace seamlint::driver {

class EditedTree;

/// A project that is checked again and again while its files change. After `start_recording_reads`, an edit
/// redoes only what read the file.
/// A change to the list of files, to git's state or to the settings starts anew, with the cache's parses.
/// Paths start at the root. It is for one thread, and while reads are recorded no two may be at work at once.
class LiveProject {
 public:
  LiveProject(ProjectOptions options, CheckRequest request);
  ~LiveProject();
  LiveProject(const LiveProject&) = delete;
  LiveProject& operator=(const LiveProject&) = delete;

  /// Gives a file this content whatever the disk has, or with nothing that of the disk again.
  void set_buffer(const std::string& path, std::optional<std::string> bytes);
  /// Something may have happened to a file or folder on disk.
  void changed_on_disk(const std::string& path);
  void start_anew() { is_stale_ = true; }
  /// Reports on all of the root from now on, and not just on the path that was named.
  void widen_to_root();

  const std::filesystem::path& root() const { return options_.root; }
  /// How often it has been opened.
  std::size_t starts() const { return starts_; }

  /// Takes in the changes, and says whether one of them bears on the project.
  bool update();

  /// These three update it. They throw `Error` as `Project` does, and what they give lasts until a change.
  const Project& project();
  const Repo& work_tree();
  /// Throws `Outdated` once `is_outdated` holds. The lints that have finished by then are kept.
  Report check(std::function<bool()> is_outdated = {});

 private:
  struct Buffer {
    std::string bytes;
    /// Whether it is of a file that was never saved. Any other counts only while its file is there.
    bool is_unsaved = false;
  };
  struct State;

  /// Whether it has changed anything.
  bool take_in(const std::string& path, bool has_changed_on_disk);
  bool steers_project(const std::string& path) const;
  std::unique_ptr<Tree> overlay(std::unique_ptr<Tree> disk);

  ProjectOptions options_;
  CheckRequest request_;
  std::map<std::string, Buffer> buffers_;
  /// For each path, whether the disk may have changed.
  std::map<std::string, bool> changes_;
  bool is_stale_ = true;
  std::size_t starts_ = 0;
  EditedTree* tree_ = nullptr;
  std::unique_ptr<State> state_;
};

}  // namespace seamlint::driver
