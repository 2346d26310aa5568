#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/repo/workspace.h"
#include "cli/driver/policy.h"

namespace seamlint::driver {

/// What a mistake in one of the user's lints does.
enum class BrokenLints {
  /// For a command that reads one lint at most.
  unnoticed,
  /// The others run, and the report names it.
  set_aside,
  fatal,
};

struct ProjectOptions {
  /// The file or folder that the user named.
  std::filesystem::path path = ".";
  /// What the user named below `path`, where that is in a revision or the index and not on disk.
  std::filesystem::path absent_part;
  /// If empty, the `marked_root` of `path`, else `path`.
  std::filesystem::path root;
  /// Nothing turns the cache off.
  std::optional<std::filesystem::path> cache_directory;
  /// The files and folders that the user asks to be written.
  std::vector<std::filesystem::path> destinations;
  /// Folders of lints, beside those that the settings name.
  std::vector<std::string> lint_folders;
  /// Null if there is none.
  std::shared_ptr<const Policy> policy;
  /// The lints to start from, if not the built-in ones or those of the policy.
  const LintLibrary* library = nullptr;
  BrokenLints broken_lints = BrokenLints::fatal;
  /// The revision that has the settings, own lints and accepted findings, if not the work tree.
  const Repo* steered_by = nullptr;
  /// See `WorkspaceOptions`.
  decltype(WorkspaceOptions::overlay) overlay;
};

/// A root folder with its settings, its lints and its trees.
class Project {
 public:
  /// Throws `Error` for a missing path, and for a mistake in the settings or the repository's own lints.
  explicit Project(const ProjectOptions& options);

  const ProjectOptions& options() const { return options_; }
  const SteeringFiles& steering_files() const { return steering_files_; }
  const std::filesystem::path& root() const { return root_; }
  /// The path that the user named, from the root.
  const std::string& scope() const { return scope_; }
  const Settings& settings() const { return settings_; }
  const LintLibrary& library() const { return library_; }
  /// Opened on first use, since some commands read no tree.
  const Workspace& workspace() const;
  /// One that has read nothing yet.
  Workspace new_workspace() const;

  /// Whether the settings let a lint report in a file. The trees also have what only enforced lints read.
  bool is_linted_by(std::string_view lint, std::string_view path) const;
  /// Those within the scope.
  std::vector<const File*> linted_files(const Repo& repo) const;

  /// A revision if git knows the name, else a folder or an archive. Throws `Error` if it is none of them.
  const Repo& open_baseline(const std::string& name) const;

  /// Holds what was made from its trees for as long as it holds them. For one thread at a time.
  template <class T>
  const T& keep(T made) const {
    return *static_cast<const T*>(kept_.emplace_back(std::make_shared<T>(std::move(made))).get());
  }

 private:
  void load_lints(const std::vector<std::string>& more_folders);

  ProjectOptions options_;
  std::filesystem::path root_;
  std::string scope_;
  SteeringFiles steering_files_;
  Settings settings_;
  LintLibrary library_;
  Once<Workspace> workspace_;
  mutable std::vector<std::shared_ptr<const void>> kept_;
};

/// The nearest folder at or above `path` with `seamlint.toml` or `.git`, or a bare repository.
/// Throws `Error` for a missing path.
std::optional<std::filesystem::path> marked_root(const std::filesystem::path& path);

/// That, or else the folder that `path` is or lies in.
std::filesystem::path root_of(const std::filesystem::path& path);

/// Where the XDG specification puts it; nothing for a user with no home.
std::optional<std::filesystem::path> default_cache_directory();

}  // namespace seamlint::driver
