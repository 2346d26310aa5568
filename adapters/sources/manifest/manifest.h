#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/repo.h"

// What the manifests of all ecosystems have in common.
namespace seamlint::manifest {

/// A value, and where it is written.
template <class T>
struct Stated {
  T value;
  Span span;
};

using StatedText = Stated<std::string>;
using StatedVersion = Stated<Version>;
using StatedRange = Stated<VersionRange>;

enum class Ecosystem : std::uint8_t { python, cargo, npm, go, cmake };

std::string_view name_of(Ecosystem ecosystem);

/// The base of `PythonProject`, `CargoManifest`, `NpmPackage`, `GoModule` and `CMakeProject`.
struct Manifest {
  Ecosystem ecosystem = Ecosystem::python;
  const File* file = nullptr;
  std::string directory;
  /// As written; empty if none is stated or it is computed.
  std::string name;
  /// Unknown if it is computed or is no version. It may be written in another file.
  Fact<StatedVersion> version;
  /// False if the manifest says that it is never uploaded.
  bool is_published = true;

  const Repo& repo() const { return file->repo(); }
};

/// Those of one directory, which is all that this reads.
std::vector<const Manifest*> manifests_in(const Repo& repo, std::string_view directory);
/// Those in linted directories, by ecosystem and then by path.
std::vector<const Manifest*> all_manifests(const Repo& repo);

/// Lower case, with one `-` for each run of `-`, `_` and `.`.
std::string normalize_name(std::string_view name);

/// Unknown if `text` is no version.
Fact<StatedVersion> stated_version(std::string_view text, Span span);

/// `0.0.0` with any suffix, which stands in for a version that a release job fills in.
bool is_placeholder(const Version& version);

}  // namespace seamlint::manifest
