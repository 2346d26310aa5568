#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/manifest/manifest.h"
#include "base/text.h"

// What the readers of all manifests share.
namespace seamlint::manifest {

/// The linted directories that hold a file with one of these names, sorted. Symlinks are left out.
std::vector<std::string_view> directories_with(const Repo& repo,
                                               std::initializer_list<std::string_view> names);

/// The directories below `base` that a workspace's member pattern matches, sorted.
std::vector<std::string> matching_directories(const Repo& repo, std::string_view base,
                                              std::string_view pattern);

/// The files in the deepest directory that holds all that `pattern`, a glob from the root, can match.
std::span<const File* const> files_near(const Repo& repo, std::string_view pattern);

/// Absent for a missing node, and unknown for one that does not parse.
Fact<StatedVersion> version_in(const Node& node);
Fact<StatedRange> range_in(const Node& node, std::optional<VersionRange> (*parse)(std::string_view));

/// The manifests of one kind in one tree, each read on first use.
template <class T, std::unique_ptr<T> (*Read)(const Repo&, std::string_view directory)>
class Shelf {
 public:
  explicit Shelf(const Repo& repo) : repo_(repo) {}

  const T* in(std::string_view directory) const {
    // A project template holds no manifest until it is filled in.
    if (contains(directory, "{{")) return nullptr;
    return by_directory_.get(std::string(directory), [&] { return Read(repo_, directory); }).get();
  }

  const std::vector<const T*>& all(std::initializer_list<std::string_view> file_names) const {
    return all_.get([&] {
      const auto directories = directories_with(repo_, file_names);
      std::vector<const T*> found(directories.size());
      parallel_for(found.size(), [&](std::size_t index) { found[index] = in(directories[index]); });
      std::erase(found, nullptr);
      return found;
    });
  }

 private:
  const Repo& repo_;
  PureOnceMap<std::string, std::unique_ptr<T>> by_directory_;
  Once<std::vector<const T*>> all_;
};

template <class T>
std::unique_ptr<T> new_manifest(Ecosystem ecosystem, const File& file, std::string_view directory) {
  auto manifest = std::make_unique<T>();
  manifest->ecosystem = ecosystem;
  manifest->file = &file;
  manifest->directory = directory;
  return manifest;
}

}  // namespace seamlint::manifest
