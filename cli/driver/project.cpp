#include "cli/driver/project.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/files.h"
#include "cli/driver/progress.h"
#include "cli/driver/settings/layers.h"

namespace seamlint::driver {

namespace fs = std::filesystem;

namespace {

std::string path_from_root(const fs::path& root, const fs::path& path) {
  return path == root ? "" : path.lexically_relative(root).generic_string();
}

const LintLibrary& lints_to_start_from(const ProjectOptions& options) {
  if (options.library != nullptr) return *options.library;
  return options.policy ? options.policy->library() : LintLibrary::built_in();
}

}  // namespace

Project::Project(const ProjectOptions& options)
    : options_(options),
      root_(options.root.empty() ? root_of(options.path) : existing_path(options.root)),
      scope_(join_path(path_from_root(root_, existing_path(options.path)),
                       options.absent_part.generic_string())),
      steering_files_(options.steered_by != nullptr ? SteeringFiles(root_, *options.steered_by)
                                                    : SteeringFiles(root_)),
      settings_(load_settings(steering_files_, options.policy ? &options.policy->settings() : nullptr)),
      library_(&lints_to_start_from(options)) {
  for (const fs::path& path : options.destinations) refuse_symlinks(root_, path);
  load_lints(options.lint_folders);
  if (options.broken_lints == BrokenLints::unnoticed) return;
  library_.check_added();
  if (options.broken_lints == BrokenLints::fatal && !library_.problems().empty())
    throw Error(library_.problems().front());
  check_lint_settings(settings_, library_);
}

const Workspace& Project::workspace() const {
  return workspace_.get([this] { return new_workspace(); });
}

Workspace Project::new_workspace() const {
  const auto is_linted = [this](std::string_view path) {
    return settings_.is_linted(path, scope_) ||
           (!settings_.enforce.empty() && settings_.policy->is_linted(path, scope_));
  };
  return Workspace(root_, {.cache_directory = options_.cache_directory,
                           .is_linted = is_linted,
                           .on_progress = show_progress,
                           .images = settings_.images,
                           .overlay = options_.overlay});
}

bool Project::is_linted_by(std::string_view lint, std::string_view path) const {
  return settings_.enforces(lint) ? workspace().is_linted(path) : settings_.is_linted(path, scope_);
}

std::vector<const File*> Project::linted_files(const Repo& repo) const {
  std::vector<const File*> files;
  for (const File* file : repo.files()) {
    if (is_within(file->path(), scope_) && file->is_linted()) files.push_back(file);
  }
  return files;
}

const Repo& Project::open_baseline(const std::string& name) const {
  // Git would take `..` for a range.
  if (name.starts_with('.') && fs::exists(name)) return workspace().outside(name);
  try {
    return workspace().revision(name);
  } catch (const Error& error) {
    if (fs::exists(name)) return workspace().outside(name);
    throw Error(fmt::format("the baseline `{}` is no file or folder, and {}", name, error.what()),
                error.help());
  }
}

void Project::load_lints(const std::vector<std::string>& more_folders) {
  const std::string own(own_lints_folder);
  if (steering_files_.has_folder(own)) {
    require_inside(root_, own);
    library_.add_folder(steering_files_, own, own);
  }
  for (const Written& folder : settings_.lint_folders) {
    const std::optional<std::string> path = resolve_path("", folder.text);
    if (path ? !steering_files_.has_folder(*path) : !fs::is_directory(root_ / folder.text)) {
      throw Error(Diagnostic{folder.span, fmt::format("there is no folder `{}`", folder.text),
                             "paths start at the root; a submodule must be checked out"});
    }
    refuse_symlinks(root_, root_ / folder.text);
    if (path) {
      library_.add_folder(steering_files_, *path, folder.text);
    } else {
      library_.add_folder(SteeringFiles(existing_path(root_ / folder.text)), "", folder.text);
    }
  }
  for (const std::string& folder : more_folders)
    library_.add_folder(SteeringFiles(existing_path(folder)), "", folder);
}

std::optional<fs::path> marked_root(const fs::path& path) {
  for (fs::path folder = existing_path(path);; folder = folder.parent_path()) {
    if (fs::exists(folder / settings_file_name) || fs::exists(folder / ".git") || is_bare_repository(folder))
      return folder;
    if (folder == folder.root_path()) return std::nullopt;
  }
}

fs::path root_of(const fs::path& path) {
  const fs::path real = existing_path(path);
  return marked_root(real).value_or(fs::is_directory(real) ? real : real.parent_path());
}

std::optional<fs::path> default_cache_directory() {
  const auto base = path_from_environment("XDG_CACHE_HOME");
  if (base && base->is_absolute()) return *base / "seamlint";
  const auto home = path_from_environment("HOME");
  if (home && home->is_absolute()) return *home / ".cache" / "seamlint";
  return std::nullopt;
}

}  // namespace seamlint::driver
