#pragma once

#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/links/support/releases.h"
#include "adapters/sources/docker/reference.h"

namespace seamlint::support {

/// The releases that an image's name and tag tell, one of each platform at most.
std::vector<const Release*> releases_in(const docker::ImageReference& image);

/// A release that a file of a version manager chooses.
struct Pin {
  const Release* release = nullptr;
  Span span;
  /// Whether the file names further versions of the platform.
  bool is_one_of_several = false;
};

struct Pins {
  explicit Pins(const Repo& repo);

  std::vector<Pin> all;
};

}  // namespace seamlint::support
