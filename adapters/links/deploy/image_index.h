#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/docker/build.h"

namespace seamlint::deploy {

/// Finds the builds of an image by its name. An unknown prefix, as in `${REGISTRY}/shop/api`, fits any.
class ImageIndex {
 public:
  /// The build must be resolved, and must outlive the index.
  void add(const docker::Build& build);
  /// Makes it a build of each image whose name fits the glob, in place of any that states the name.
  void tie(std::string_view name, const docker::Build& build);

  /// Those of its name. If they differ in Dockerfile or target, those of its tag; if they still do, none.
  std::vector<const docker::Build*> builds_of(const docker::ImageReference& image) const;
  /// The one that a `FROM` of `user` starts from: it has the tag too, and another Dockerfile. Else null.
  const docker::Build* base_of(const docker::ImageReference& image, const docker::Build& user) const;

 private:
  struct Entry {
    const docker::Build* build = nullptr;
    const docker::ImageReference* image = nullptr;
    std::size_t order = 0;
  };
  using Table = std::unordered_map<std::string_view, std::vector<Entry>>;

  std::vector<const docker::Build*> tied_to(const docker::ImageReference& image) const;
  std::vector<Entry> find(const docker::ImageReference& image) const;

  /// Known names; what follows an unknown prefix; and each ending of either.
  Table by_name_;
  Table by_known_part_;
  Table by_ending_;
  std::size_t count_ = 0;
  std::vector<std::pair<Glob, const docker::Build*>> tied_;
};

}  // namespace seamlint::deploy
