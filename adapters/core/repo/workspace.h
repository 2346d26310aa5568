#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint {

class GitRepository;

/// The user's word that a Dockerfile makes the images of some name. Paths start at the root.
struct ImageSetting {
  /// A glob.
  std::string name;
  std::string dockerfile;
  std::optional<std::string> context;
  /// Empty for the last stage.
  std::string target;
  /// In the settings, which are no `File`.
  Span span;
};

struct WorkspaceOptions {
  /// Nothing turns the cache off.
  std::optional<std::filesystem::path> cache_directory;
  /// Whether a path is linted. If empty, all are.
  std::function<bool(std::string_view path)> is_linted;
  /// Told what slow work has started. May be empty.
  std::function<void(std::string_view activity)> on_progress;
  std::vector<ImageSetting> images;
  /// Given the files on disk, returns those of the work tree, such as with unsaved edits. May be empty.
  std::function<std::unique_ptr<Tree>(std::unique_ptr<Tree>)> overlay;
};

/// A count for the summary, such as 3 of "Helm chart".
struct Tally {
  std::string noun;
  std::size_t count = 0;
};

/// One root folder for one run: its trees, its git repository, the cache, and what adapters have to say.
/// It owns every `Repo` that it hands out.
class Workspace {
 public:
  Workspace(std::filesystem::path root, WorkspaceOptions options);
  ~Workspace();

  const std::filesystem::path& root() const;

  /// The tracked files and the untracked ones that git does not ignore.
  const Repo& work_tree() const;
  /// These throw `Error` with the cause and the way forward. An unborn `HEAD` is an empty tree.
  const Repo& staged() const;
  const Repo& revision(std::string_view name) const;
  /// The tree of a commit, made once. `name` is its `origin`, and two names give two `Repo`s.
  const Repo& at_commit(const ContentId& commit, std::string_view name) const;
  /// A folder, or an archive (`.tar.gz`, `.whl`, `.zip`, `.crate`) less its single top folder.
  const Repo& outside(const std::filesystem::path& path) const;
  const Repo& adopt(std::unique_ptr<Tree> tree, std::string origin) const;

  /// Null outside git, or if the repository cannot be read.
  const GitRepository* git() const;
  /// Throws `Error` with the cause where `git()` is null.
  const GitRepository& require_git() const;
  /// The commit that a tree stands on: its own, or `HEAD` for the work tree and the index.
  std::optional<ContentId> commit_of(const Repo& repo) const;

  bool is_linted(std::string_view path) const;
  std::span<const ImageSetting> image_settings() const;

  /// The `T(workspace)`, made once: what all of its trees share.
  template <class T>
  const T& get() const {
    return facts_.get<T>([this] { return T(*this); });
  }

  /// Bytes that an earlier run stored under the same key, which must name all that they depend on.
  std::optional<std::string> cache_load(std::string_view key) const;
  void cache_store(std::string_view key, std::string_view bytes) const;
  /// Writes what was stored. The destructor does too.
  void save_cache() const;
  /// Saves it, and stores no more: what an editor's each keystroke parses to is not worth keeping.
  void close_cache() const;
  const std::optional<std::filesystem::path>& cache_directory() const;

  void progress(std::string_view activity) const;

  void notice(Diagnostic problem) const;
  /// Sorted, without repeats.
  std::vector<Diagnostic> notices() const;
  enum class Count { checked, left_out };
  void count(const Repo& repo, Count kind, std::string_view noun, std::string_view path) const;
  std::vector<Tally> checked(const Repo& repo) const;
  std::vector<Tally> left_out(const Repo& repo) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  OncePerType facts_;
};

}  // namespace seamlint
