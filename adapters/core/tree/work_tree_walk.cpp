#include "adapters/core/tree/work_tree_walk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "base/parallel.h"
#include "base/path.h"

namespace seamlint {
namespace {

struct WalkedFolder {
  std::string path;
  std::span<const IndexEntry> tracked;
  const IgnoreRules* rules = nullptr;
  bool is_ignored = false;

  std::unique_ptr<IgnoreRules> own_rules;
  std::vector<FoundFile> files;
  std::vector<WalkedFolder> folders;
  std::string problem;
};

/// This, and not the folder's own path, decides where its files are sorted: `a-b/` comes before `a/`.
std::string start_of_paths(const WalkedFolder& folder) { return folder.path + '/'; }

/// Fills in the files and folders directly inside one folder.
class FolderLister {
 public:
  FolderLister(const WalkSettings& settings, WalkedFolder& folder) : settings_(settings), folder_(folder) {}

  void list(const Descriptor& root) {
    const char* path = folder_.path.empty() ? "." : folder_.path.c_str();
    handle_ = ::openat(root.number(), path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(handle_ < 0 ? nullptr : ::fdopendir(handle_),
                                                     ::closedir);
    if (!stream) {
      folder_.problem = system_reason();
      return;
    }
    std::map<std::string, unsigned char, std::less<>> types;
    while (const dirent* item = ::readdir(stream.get())) types.emplace(item->d_name, item->d_type);

    const bool has_repository = types.erase(".git") != 0;
    if (has_repository && settings_.is_in_git && !folder_.path.empty() && folder_.tracked.empty()) {
      folder_.files.push_back({{folder_.path, TreeEntry::Kind::submodule}});
      return;
    }
    if (types.contains(".gitignore")) load_rules();
    for (const auto& [name, type] : types) {
      if (name != "." && name != "..") add(name, type);
    }
    std::ranges::sort(folder_.folders, {}, start_of_paths);
  }

 private:
  void load_rules() {
    std::string text;
    try {
      text = read_regular_file(handle_, ".gitignore");
    } catch (const ReadError&) {
      // Git too goes on without a file that is a symlink or cannot be read.
      return;
    }
    folder_.own_rules = std::make_unique<IgnoreRules>(join_path(settings_.prefix, folder_.path),
                                                      std::move(text), folder_.rules);
    folder_.rules = folder_.own_rules.get();
  }

  bool is_ignored(const std::string& path, bool is_directory) const {
    return folder_.is_ignored || (folder_.rules != nullptr &&
                                  folder_.rules->ignores(join_path(settings_.prefix, path), is_directory));
  }

  const IndexEntry* find_tracked(const std::string& path) const {
    const auto found = std::ranges::lower_bound(folder_.tracked, path, {}, &IndexEntry::path);
    return found != folder_.tracked.end() && found->path() == path ? &*found : nullptr;
  }

  void add(const std::string& name, unsigned char type) {
    std::string path = join_path(folder_.path, name);
    const IndexEntry* tracked = find_tracked(path);
    if (tracked != nullptr && tracked->entry.kind == TreeEntry::Kind::submodule) {
      folder_.files.push_back({tracked->entry});
      return;
    }
    struct stat status{};
    if (type != DT_DIR && ::fstatat(handle_, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      if (errno != ENOENT) folder_.problem = system_reason();
    } else if (type == DT_DIR || S_ISDIR(status.st_mode)) {
      add_folder(std::move(path));
    } else if ((S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) &&
               (tracked != nullptr || !is_ignored(path, false))) {
      FoundFile file{{std::move(path), kind_on_disk(status, tracked)},
                     DiskFile{FileStamp::of(status), static_cast<std::uint64_t>(status.st_size)}};
      if (tracked != nullptr && tracked->stamp == file.on_disk->stamp)
        file.entry.recorded_id = tracked->entry.recorded_id;
      folder_.files.push_back(std::move(file));
    }
  }

  void add_folder(std::string path) {
    const std::span<const IndexEntry> tracked = paths_below(folder_.tracked, path, &IndexEntry::path);
    const bool ignored = is_ignored(path, true);
    if (!ignored || !tracked.empty())
      folder_.folders.push_back({std::move(path), tracked, folder_.rules, ignored});
  }

  TreeEntry::Kind kind_on_disk(const struct stat& status, const IndexEntry* tracked) const {
    using Kind = TreeEntry::Kind;
    const Kind recorded = tracked != nullptr ? tracked->entry.kind : Kind::file;
    if (S_ISLNK(status.st_mode) || (recorded == Kind::symlink && !settings_.has_symlinks))
      return Kind::symlink;
    const bool can_run =
        settings_.has_executable_bits ? (status.st_mode & S_IXUSR) != 0 : recorded == Kind::executable;
    return can_run ? Kind::executable : Kind::file;
  }

  const WalkSettings& settings_;
  WalkedFolder& folder_;
  int handle_ = -1;
};

void collect_walk(WalkedFolder& folder, Walk& walk) {
  if (!folder.problem.empty()) walk.unlisted[folder.path] = folder.problem;
  auto file = folder.files.begin();
  for (WalkedFolder& inner : folder.folders) {
    const std::string start = start_of_paths(inner);
    for (; file != folder.files.end() && file->entry.path < start; ++file)
      walk.files.push_back(std::move(*file));
    collect_walk(inner, walk);
  }
  std::move(file, folder.files.end(), std::back_inserter(walk.files));
}

const std::string& path_of_found(const FoundFile& file) { return file.entry.path; }

/// Files that a sparse checkout leaves out are still part of the project.
void add_skipped_files(std::span<const IndexEntry> tracked, std::vector<FoundFile>& files) {
  const auto on_disk = static_cast<std::ptrdiff_t>(files.size());
  for (const IndexEntry& entry : tracked) {
    if (entry.is_skipped && !std::ranges::binary_search(files.begin(), files.begin() + on_disk, entry.path(),
                                                        {}, path_of_found)) {
      files.push_back({entry.entry});
    }
  }
  if (std::ssize(files) > on_disk) std::ranges::sort(files, {}, path_of_found);
}

}  // namespace

Walk walk_work_tree(const Descriptor& root, const WalkSettings& settings) {
  WalkedFolder top{.tracked = settings.tracked, .rules = settings.outer_rules};
  for (std::vector<WalkedFolder*> level{&top}; !level.empty();) {
    parallel_for(level.size(), [&](std::size_t i) { FolderLister(settings, *level[i]).list(root); });
    for (WalkedFolder* folder : std::exchange(level, {})) {
      for (WalkedFolder& inner : folder->folders) level.push_back(&inner);
    }
  }
  Walk walk;
  walk.files.reserve(settings.tracked.size());
  collect_walk(top, walk);
  add_skipped_files(settings.tracked, walk.files);
  return walk;
}

std::string read_regular_file(int folder, const char* path, const std::optional<FileStamp>& expected) {
  const Descriptor file(::openat(folder, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) throw ReadError(system_reason());
  if (!S_ISREG(status.st_mode)) throw ReadError("it is not a regular file");
  check_file_size(status.st_size);
  std::optional<std::string> bytes = file.read_all(status.st_size);
  if (!bytes) throw ReadError(system_reason());
  // Otherwise facts about the new content would be cached under the id of the old.
  if (expected && (::fstat(file.number(), &status) != 0 || FileStamp::of(status) != *expected)) {
    throw ReadError("it changed during the run");
  }
  return std::move(*bytes);
}

}  // namespace seamlint
