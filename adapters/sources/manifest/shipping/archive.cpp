#include "adapters/sources/manifest/shipping/archive.h"

namespace seamlint::manifest {
namespace {

struct Archives {
  explicit Archives(const Manifest& package) {
    if (package.name.empty()) return;
    if (package.ecosystem == Ecosystem::npm) all.push_back(npm_tarball(package));
    if (package.ecosystem == Ecosystem::cargo) all.push_back(cargo_crate(package));
    if (package.ecosystem == Ecosystem::python) all = python_archives(package);
  }

  std::vector<Archive> all;
};

}  // namespace

const std::vector<Archive>& archives_of(const Manifest& package) { return derived<Archives>(package).all; }

}  // namespace seamlint::manifest
