#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/once.h"

namespace seamlint {

class GitRepository;

/// Git's id for some content: equal ids mean equal bytes.
using ContentId = std::array<std::uint8_t, 20>;

struct ContentIdHash {
  std::size_t operator()(const ContentId& id) const;
};

/// The id that git gives a file with these bytes.
ContentId content_id_of(std::string_view bytes);
std::string to_hex(const ContentId& id);

/// No larger file is read.
inline constexpr std::size_t max_file_size = std::size_t{256} << 20;

struct TreeEntry {
  enum class Kind : std::uint8_t { file, executable, symlink, submodule };

  std::string path;
  Kind kind = Kind::file;
  /// What git has recorded for it, where that is the content. Ask `Tree::known_id`.
  std::optional<ContentId> recorded_id;
};

/// One file cannot be read. The message gives the cause, without the path.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws `ReadError` above `max_file_size`.
void check_file_size(std::uint64_t size);

/// A set of files that does not change: the one way in which adapters read. Safe on several threads.
class Tree {
 public:
  virtual ~Tree() = default;

  /// Sorted by path. Folders have no entry.
  virtual std::span<const TreeEntry> entries() const = 0;

  /// These two follow no symlink, and in a revision they read only the folders on the way.
  virtual const TreeEntry* find(std::string_view path) const;
  virtual bool has_directory(std::string_view path) const;

  /// The bytes of an entry; for a symlink, its target. Throws `ReadError`.
  virtual std::string read(const TreeEntry& entry) const = 0;
  virtual std::uint64_t size(const TreeEntry& entry) const { return read(entry).size(); }

  /// The id of an entry, if it can be had without reading the file.
  virtual std::optional<ContentId> known_id(const TreeEntry& entry) const { return entry.recorded_id; }

  /// The folder that holds just this tree's content, if there is one.
  virtual std::optional<std::filesystem::path> folder() const { return std::nullopt; }

  /// Folders whose files are not known, each with the cause.
  virtual std::map<std::string, std::string> unlisted() const { return {}; }

 private:
  /// The entries below each folder.
  using Folders = std::unordered_map<std::string_view, std::span<const TreeEntry>>;

  const Folders& folders() const;

  Once<Folders> folders_;
};

/// Those of `sorted` whose path lies below `directory`.
template <class T, class PathOf>
std::span<T> paths_below(std::span<T> sorted, std::string_view directory, PathOf path_of) {
  if (directory.empty()) return sorted;
  const std::string start = std::string(directory) + '/';
  const auto first = std::ranges::lower_bound(sorted, start, {}, path_of);
  const auto is_below = [&](const std::string& path) { return path.starts_with(start); };
  return {first, std::ranges::partition_point(first, sorted.end(), is_below, path_of)};
}

/// Paths and their bytes.
std::unique_ptr<Tree> memory_tree(std::map<std::string, std::string> files);

/// The files of a `.tar.gz`, `.zip` or the like, less a single top folder. Throws `Error`.
std::unique_ptr<Tree> archive_tree(const std::filesystem::path& path);

/// The tracked files below `root` and the others that git does not ignore. `git` may be null.
std::unique_ptr<Tree> work_tree(const std::filesystem::path& root, const GitRepository* git);

/// What the next commit would hold. Throws `Error`.
std::unique_ptr<Tree> index_tree(const GitRepository& git);

/// The files below the root in the commit whose tree has this id.
std::unique_ptr<Tree> revision_tree(const GitRepository& git, const ContentId& top);

}  // namespace seamlint
