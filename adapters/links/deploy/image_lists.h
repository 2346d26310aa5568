#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/docker/reference.h"

namespace seamlint::deploy {

/// The images that one command puts in place of the names in manifests: `--images a=b` or `set image a=b`.
struct ImageList {
  Span span;
  std::vector<std::string> names;
};

/// `repo.get<ImageLists>()`.
struct ImageLists {
  explicit ImageLists(const Repo& repo);

  std::vector<ImageList> all;
  /// What each name is replaced with, in any list.
  std::unordered_map<std::string, std::vector<docker::ImageReference>> by_name;

 private:
  void read(const File& file, std::string_view opener);
};

}  // namespace seamlint::deploy
