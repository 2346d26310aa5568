#include "adapters/core/tree/git_location.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "adapters/core/tree/libgit2.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) { return ::access(path.c_str(), F_OK) == 0; }

bool holds_folder(const fs::path& outer, const fs::path& inner) {
  return is_within(inner.native(), without_suffix(outer.native(), "/"));
}

std::optional<GitLocation> nearest_repository(const fs::path& start) {
  std::error_code absent;
  for (fs::path folder = start;; folder = folder.parent_path()) {
    const fs::path marker = folder / ".git";
    if (is_present(marker / "HEAD") || fs::is_regular_file(marker, absent))
      return GitLocation{folder, marker};
    // Second, as for git: a work tree may hold files of these names.
    if (folder == start && is_present(folder / "HEAD") && is_present(folder / "objects") &&
        is_present(folder / "refs")) {
      return GitLocation{folder, folder};
    }
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

/// The repository that git itself would use in the current folder.
std::optional<GitLocation> repository_of_environment() {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  if (failure) return std::nullopt;
  std::optional<GitLocation> location = nearest_repository(here);
  if (const auto directory = path_from_environment("GIT_DIR")) {
    location = GitLocation{location ? location->top : here, here / *directory};
  }
  if (!location) return std::nullopt;
  if (const auto top = path_from_environment("GIT_WORK_TREE")) {
    location->top = fs::weakly_canonical(here / *top, failure);
  }
  if (const auto index = path_from_environment("GIT_INDEX_FILE"))
    location->index_file = location->top / *index;
  return location;
}

bool is_ours(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || status.st_uid == ::geteuid()) return true;
  const char* behind_sudo = std::getenv("SUDO_UID");
  return ::geteuid() == 0 && behind_sudo != nullptr && parse_integer(behind_sudo) == status.st_uid;
}

/// The values of `safe.directory`, from every place but the repository itself.
std::vector<std::string> safe_directories() {
  libgit2::Config config;
  if (git_config_open_default(config.out()) != 0) return {};
  if (const auto global = path_from_environment("GIT_CONFIG_GLOBAL")) {
    git_config_add_file_ondisk(config, global->c_str(), GIT_CONFIG_LEVEL_GLOBAL, nullptr, 1);
  }
  std::vector<std::string> values;
  const auto collect = [](const git_config_entry* entry, void* into) {
    static_cast<std::vector<std::string>*>(into)->emplace_back(entry->value != nullptr ? entry->value : "");
    return 0;
  };
  git_config_get_multivar_foreach(config, "safe.directory", nullptr, collect, &values);
  for (int i = 0; const char* key = std::getenv(fmt::format("GIT_CONFIG_KEY_{}", i).c_str()); ++i) {
    const char* value = std::getenv(fmt::format("GIT_CONFIG_VALUE_{}", i).c_str());
    if (value != nullptr && equals_ignoring_case(key, "safe.directory")) values.emplace_back(value);
  }
  return values;
}

bool is_declared_safe(const fs::path& top) {
  bool is_safe = false;
  for (const std::string& value : safe_directories()) {
    std::error_code absent;
    const bool covers = value.ends_with("/*") ? holds_folder(without_suffix(value, "*"), top)
                                              : value == "*" || fs::equivalent(value, top, absent);
    // An empty value clears the list.
    is_safe = !value.empty() && (is_safe || covers);
  }
  return is_safe;
}

}  // namespace

std::optional<GitLocation> locate_git(const fs::path& root) {
  const std::optional<GitLocation> nearest = nearest_repository(root);
  const std::optional<GitLocation> named = repository_of_environment();
  const bool is_named =
      named && holds_folder(named->top, root) && (!nearest || holds_folder(nearest->top, named->top));
  return is_named ? named : nearest;
}

bool has_sparse_patterns(const GitLocation& location) {
  fs::path directory = location.git_directory;
  // In a linked work tree or a submodule, `.git` is a file that names the folder.
  if (std::error_code absent; fs::is_regular_file(directory, absent)) {
    directory = directory.parent_path() / trim(after(read_file(directory), "gitdir:"));
  }
  return is_present(directory / "info/sparse-checkout");
}

void check_owner(const GitLocation& location) {
  if ((is_ours(location.top) && is_ours(location.git_directory)) || is_declared_safe(location.top)) return;
  throw Error("the git repository belongs to another user",
              fmt::format("if you trust it, run `git config --global --add safe.directory {}`",
                          single_quoted(location.top.native())));
}

}  // namespace seamlint
