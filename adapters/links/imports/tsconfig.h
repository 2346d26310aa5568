#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint::imports {

/// A `tsconfig*.json` or `jsconfig.json`, with what it `extends`. Get one with `file.get<TsConfig>()`.
/// Paths are from the root.
struct TsConfig {
  explicit TsConfig(const File& file);

  /// Where `paths` sends a specifier. Nothing if no key fits it.
  std::optional<std::vector<std::string>> mapped(std::string_view specifier) const;

  std::optional<std::string> base_url;
  std::optional<std::string> root_directory;
  /// `outDir` and `declarationDir`.
  std::vector<std::string> output_directories;

 private:
  using Paths = std::map<std::string, std::vector<std::string>, std::less<>>;

  Paths exact_;
  Paths patterns_;
};

/// The file and all that it extends, the one with the last word first.
std::vector<const File*> extension_chain(const File& file);

bool is_tsconfig(std::string_view path);

/// Those of a directory and of each one above it, the nearest first.
std::vector<const TsConfig*> tsconfigs_above(const Repo& repo, std::string_view directory);

/// Whether a compiler or bundler writes there: it is git-ignored, an `outDir`, or in a folder such as `dist`.
bool is_build_output(const Repo& repo, std::string_view path);

}  // namespace seamlint::imports
