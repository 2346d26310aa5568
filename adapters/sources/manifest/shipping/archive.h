#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/package/package.h"

// What a package's publishing tool would pack, worked out from the tracked files alone.
namespace seamlint::manifest {

struct Archive;

/// A tracked file, seen from an archive that may or may not hold it.
struct ArchiveFile {
  const Archive* archive = nullptr;
  const File* file = nullptr;
};

struct Archive {
  /// `tarball`, `crate`, `sdist` or `wheel`.
  std::string_view kind;
  const Manifest* package = nullptr;
  /// Unknown where a hook or a computed setting decides.
  std::function<Truth(const File&)> holds;
  /// Whether a rule names the file in order to leave it out.
  std::function<bool(const File&)> excludes;

  const ArchiveFile& view_of(const File& file) const {
    return views->get(&file, [&] { return ArchiveFile{this, &file}; });
  }

  std::unique_ptr<OnceMap<const File*, ArchiveFile>> views =
      std::make_unique<OnceMap<const File*, ArchiveFile>>();
};

/// None for a Go module, which is fetched from git, and for a manifest without a name.
const std::vector<Archive>& archives_of(const Manifest& package);

Archive npm_tarball(const Manifest& package);
Archive cargo_crate(const Manifest& package);
/// The sdist, then the wheel.
std::vector<Archive> python_archives(const Manifest& package);

}  // namespace seamlint::manifest
