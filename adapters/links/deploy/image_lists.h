#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/docker/reference.h"

namespace seamlint::deploy {

/// The images that one command puts in place of the names in manifests: `--images a=b` or `set image a=b`.
struct ImageList {
  Span span;
  std::vector<std::string> names;
  /// One for each name.
  std::vector<docker::ImageReference> images;
  /// The `dir` of its Cloud Build step, below which its manifests lie. Else the root.
  std::string directory;
};

/// `repo.get<ImageLists>()`.
struct ImageLists {
  explicit ImageLists(const Repo& repo);

  /// What a name in a manifest is replaced with. Null if no list has it, or two differ.
  const docker::ImageReference* replacement_of(const docker::ImageReference& image) const;

  std::vector<ImageList> all;

 private:
  void read(const File& file, std::string_view opener);
};

}  // namespace seamlint::deploy
