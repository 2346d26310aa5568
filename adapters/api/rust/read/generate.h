#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "adapters/api/rust/model/crate.h"
#include "adapters/api/rust/packages/cargo.h"
#include "adapters/api/rust/read/build_area.h"
#include "adapters/core/repo/package.h"

namespace seamlint::rust_api {

/// One version of a crate with one set of features.
struct Build {
  /// `baseline` or `current`, then a number for each further set of features. Each has a target directory.
  std::string slot;
  const manifest::CargoManifest* manifest = nullptr;
  std::set<std::string> features;
  /// What messages call a further set.
  std::string label;
};

/// Has Cargo write the rustdoc JSON of a package's versions.
class Generator {
 public:
  /// Resolves the dependencies of the first build. The others take its versions, and start from its compiled
  /// dependencies.
  Generator(const PackagePair& pair, std::span<const Build> builds);

  /// Safe on several threads for different builds. Throws `Error` if the crate does not compile.
  std::unique_ptr<rust::Crate> load(const Build& build) const;

 private:
  std::filesystem::path stand_in_folder(const Build& build) const;
  std::filesystem::path target_directory(const Build& build) const;
  std::filesystem::path write_manifest(const Build& build) const;
  void resolve_dependencies(const Build& build);
  std::string run_rustdoc(const Build& build, std::initializer_list<std::string_view> flags) const;
  std::filesystem::path generate(const Build& build) const;

  const Workspace& workspace_;
  std::string target_;
  Cargo cargo_;
  BuildArea area_;
  const Build& first_;
  std::string lock_text_;
};

/// Reads a file that someone else has generated. `manifest` may be null.
std::unique_ptr<rust::Crate> load_rustdoc(const std::filesystem::path& file, const Repo& repo,
                                          const manifest::CargoManifest* manifest);

}  // namespace seamlint::rust_api
