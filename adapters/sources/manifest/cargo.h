#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

struct CargoFeature {
  std::string name;
  /// As written: other features, `dep:name` and `name/feature`.
  std::vector<std::string> enables;
  /// True for the feature that an optional dependency stands for.
  bool is_implicit = false;
  Span span;
};

/// A `Cargo.toml`, with inherited keys filled in. One without `[package]` has no name, and the `version`
/// and `rust_version` of `[workspace.package]`.
struct CargoManifest : Manifest {
  bool is_package = false;
  bool is_workspace = false;
  Fact<StatedVersion> rust_version;
  std::vector<CargoFeature> features;
  /// The crate name of its library target; empty without one.
  std::string library;

  const Node* root = nullptr;
  /// The `Cargo.toml` of its workspace, which may be its own; null outside one.
  const File* workspace_file = nullptr;
};

/// Null if there is none, or it cannot be read.
const CargoManifest* cargo_manifest_in(const Repo& repo, std::string_view directory);
/// Those in linted directories, by path.
const std::vector<const CargoManifest*>& cargo_manifests(const Repo& repo);

/// A key of `[package]`. One that cannot be inherited stays the table `{ workspace = true }`.
const Node& package_key(const CargoManifest& manifest, std::string_view key);

/// The root of its workspace, else the manifest itself.
const CargoManifest& workspace_root(const CargoManifest& manifest);
/// The packages of the workspace at `root`: itself, its `members` and their path dependencies within it.
const std::vector<const CargoManifest*>& workspace_members(const CargoManifest& root);

}  // namespace seamlint::manifest
