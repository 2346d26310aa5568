#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint {

/// A folder that holds a file at some depth, and what lies directly in it.
struct Directory {
  Directory(const Repo& repo, std::string_view path) : repo(&repo), path(path), place(repo, path) {}

  /// What a span points into.
  class Place final : public Source {
   public:
    Place(const Repo& repo, std::string_view path)
        : Source(std::string(path.empty() ? "." : path)), repo_(repo) {}

    std::string_view text() const override { return {}; }
    std::string_view origin() const override { return repo_.origin(); }

   private:
    const Repo& repo_;
  };

  const Repo* repo = nullptr;
  std::string_view path;
  Place place;
  const Directory* parent = nullptr;
  std::vector<const Directory*> directories;
  std::vector<const File*> files;
};

/// The folders of a tree: `repo.get<Directories>()`.
class Directories {
 public:
  explicit Directories(const Repo& repo);

  const Directory* find(std::string_view path) const;
  const std::map<std::string_view, Directory>& by_path() const { return by_path_; }

 private:
  Directory& add(const Repo& repo, std::string_view path);

  std::map<std::string_view, Directory> by_path_;
};

}  // namespace seamlint
