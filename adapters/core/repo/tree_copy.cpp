#include "adapters/core/repo/tree_copy.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/descriptor.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

[[noreturn]] void fail_to_copy(const std::filesystem::path& path) {
  const std::string reason = system_reason();
  throw Error(fmt::format("cannot write `{}`: {}", path.string(), reason),
              "free some space, or set `TMPDIR`");
}

void copy_file_entry(const Repo& repo, const TreeEntry& entry, const std::filesystem::path& path) {
  std::string bytes;
  try {
    bytes = repo.tree().read(entry);
  } catch (const ReadError& error) {
    repo.notice({.message = fmt::format("`{}` could not be read: {}", entry.path, error.what())});
    return;
  }
  const mode_t mode = entry.kind == TreeEntry::Kind::executable ? 0700 : 0600;
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file || !file.write_all(bytes) || !file.close()) fail_to_copy(path);
}

/// Points straight at the real path, and is left out if that is outside the tree.
void copy_symlink_entry(const Repo& repo, const TreeEntry& entry, const std::filesystem::path& root) {
  const std::optional<std::string> real = repo.real_path(entry.path);
  if (real && ::symlink((root / *real).c_str(), (root / entry.path).c_str()) != 0 && errno != EEXIST) {
    fail_to_copy(root / entry.path);
  }
}

}  // namespace

TreeCopy::TreeCopy(const Repo& repo) {
  if (const auto own = repo.tree().folder()) {
    path_ = *own;
    return;
  }
  path_ = folder_.emplace().path();
  const std::span<const TreeEntry> entries = repo.tree().entries();
  // All folders come first, so no later write can pass through a symlink.
  std::string_view made;
  for (const TreeEntry& entry : entries) {
    const std::string_view folder =
        entry.kind == TreeEntry::Kind::submodule ? entry.path : parent_path(entry.path);
    std::error_code shown_by_write;
    if (std::exchange(made, folder) != folder)
      std::filesystem::create_directories(path_ / folder, shown_by_write);
  }
  parallel_for(entries.size(), [&](std::size_t i) {
    const TreeEntry& entry = entries[i];
    if (entry.kind == TreeEntry::Kind::symlink) {
      copy_symlink_entry(repo, entry, path_);
    } else if (entry.kind != TreeEntry::Kind::submodule) {
      copy_file_entry(repo, entry, path_ / entry.path);
    }
  });
}

}  // namespace seamlint
