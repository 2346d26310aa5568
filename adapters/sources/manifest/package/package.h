#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/manifest/manifest.h"

// A package is a manifest of npm, Cargo, Go or Python. This folder gives the four one shape.
namespace seamlint::manifest {

/// The `T(package)`, made once.
template <class T>
const T& derived(const Manifest& package) {
  struct Holder {
    explicit Holder(const File& /*file*/) {}
    /// The file outlives the package when that is read again.
    OnceMap<const Manifest*, T> by_package;
  };
  return package.file->get<Holder>().by_package.get(&package, [&] { return T(package); });
}

/// Those in linted directories, by path.
std::vector<const Manifest*> packages_of(const Repo& repo, Ecosystem ecosystem);

/// Null if there is none.
const Manifest* package_in(const Repo& repo, Ecosystem ecosystem, std::string_view directory);
/// The nearest at or above `directory`.
const Manifest* package_above(const Repo& repo, Ecosystem ecosystem, std::string_view directory);
/// The next of its ecosystem on the way to the root, or null.
const Manifest* outer_package(const Manifest& package);

/// The content of an npm package's `package.json`.
const Node& npm_fields(const Manifest& package);
/// One of those as the registry gets it, which `publishConfig` may replace.
const Node& published_npm_field(const Manifest& package, std::string_view key);

/// Whether it has a name and all else that its registry asks for, and does not say that it is private.
bool is_publishable(const Manifest& package);

}  // namespace seamlint::manifest
