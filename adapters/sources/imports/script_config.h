#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"

// Configuration that is written as JavaScript. Nothing is run.
namespace seamlint::imports {

/// The object that a script exports, as far as it is made of literals. A computed value is a missing node.
const Node& exported_object(const File& file);

/// The names that a bundler's or test runner's configuration lists, wherever in the file that is. It may be
/// JSON.
struct BundlerNames {
  static constexpr std::string_view cache_name = "bundler-names";
  static BundlerNames parse(const Source& source);

  /// The keys of `alias`, `moduleNameMapper` and their like. Of a regular expression, its literal start and
  /// `*`.
  std::vector<std::string> aliases;
  /// Those in `external` and `globals`.
  std::vector<std::string> externals;

  auto fields() { return std::tie(aliases, externals); }
};

}  // namespace seamlint::imports
