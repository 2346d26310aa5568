#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/imports/imports.h"

// Where users enter a package, and what they load from there.
namespace seamlint::imports {

struct Entry {
  /// `main`, `module`, `types`, `exports`, `bin`, `lib` or `build`.
  std::string_view field;
  /// The whole manifest for one that is implied.
  Span span;
  /// From the root. It may hold a `*`.
  std::string path;
  /// False under a condition of `exports` that only this repository's tools set.
  bool is_public = true;
  /// The tracked files that it names.
  std::vector<const File*> files;
  /// Those, or else the sources that they are built from.
  std::vector<const File*> sources;
};

const std::vector<Entry>& entries_of(const manifest::Manifest& package);

/// Whether users get and load the code of this file: an entry reaches it; for Python, the wheel holds it; for
/// Go, it is no test.
bool is_shipped_code(const manifest::Manifest& package, const File& file);

/// The files of an npm package or a crate that its entries reach, by path.
const std::vector<const File*>& reached_files(const manifest::Manifest& package);

}  // namespace seamlint::imports
