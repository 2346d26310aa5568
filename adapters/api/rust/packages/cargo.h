#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "adapters/sources/manifest/cargo.h"
#include "base/process.h"

namespace seamlint::rust_api {

/// The user's Cargo, run in their package's folder so that their toolchain file and configuration apply.
class Cargo {
 public:
  /// Throws `Error` if there is none, or it is too old.
  explicit Cargo(const Repo& repo, std::string_view directory);

  /// Changes with the toolchain and with the settings that reach the compiler.
  const std::string& identity() const { return identity_; }

  /// Gives the standard output. On failure throws an `Error` of `failure`, Cargo's own words, and `help`.
  std::string run(std::vector<std::string> arguments, const std::string& failure,
                  const std::string& help = {}, const std::filesystem::path& target_directory = {}) const;

 private:
  std::filesystem::path directory_;
  std::string identity_;
};

/// Why the Cargo on the PATH cannot read an API; empty if it can.
std::string cargo_problem();

/// Writes an empty package in `folder` whose one dependency is `name = { source }`, and gives its manifest.
/// Built through it, a crate's own lock file is never written. `tables` is more TOML.
std::filesystem::path write_stand_in(const std::filesystem::path& folder, std::string_view name,
                                     std::string_view source, std::string_view tables = {});

/// The `[patch]` tables of a package's workspace, with absolute paths.
std::string patch_tables(const manifest::CargoManifest& manifest);

/// Empty if there is no such file.
std::string text_on_disk(const std::filesystem::path& file);

}  // namespace seamlint::rust_api
